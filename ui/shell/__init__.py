"""The window around the views: launching, the sidebar, the tray, and the first-run and locked pages."""
