import os


def pytest_configure(config):
    # A progress bar shows only on a slow machine, and nbval would take it for a change in the output.
    if config.getoption("nbval", False):
        os.environ["TQDM_DISABLE"] = "1"
