pytest_plugins = ["tests.support.browser", "tests.foundry.fixtures"]
