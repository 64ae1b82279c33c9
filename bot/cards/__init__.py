"""The parts of a card: text, buttons and pictures. Cards only ever get filtered state."""
