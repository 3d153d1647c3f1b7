"""What has a name: shipped and user files, settings, profiles, computed charts and saved runs."""
