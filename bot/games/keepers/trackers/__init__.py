"""What a crew keeps."""
