"""What the settings page shows to an owner. Its texts have catalogues of their own."""
