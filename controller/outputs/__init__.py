"""Where the table's results go besides the phones: the lights, the buzzer and the service log."""
