import { Client } from "./net";
import { mount } from "./ui/App";
import { Phone } from "./phone/Phone";

mount(new Client(), Phone);
