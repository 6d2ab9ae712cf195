import { Client } from "./net";
import { mount } from "./ui/App";
import { Table } from "./table/Table";

mount(new Client({ feed: true }), Table);
