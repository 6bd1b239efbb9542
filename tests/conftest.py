import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(10_000)  # As the bot does.


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every module and test.
