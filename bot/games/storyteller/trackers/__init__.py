"""What Storyteller keeps."""
