"""Where everything is wired together, from the manifests of the games and features."""
