"""Everything between the table and the pages: MQTT, sealing and HTTP."""
