"""State in, message out: text, buttons and pictures. Cards only ever get filtered state."""
