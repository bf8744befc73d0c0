"""The cabinet: joins the engine to the machine with screens, saves and a command line."""
