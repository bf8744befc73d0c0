from concurrent.futures import Future


class HeldWorker:
    """Does nothing until told to: a stalled card, or a coach deep in thought."""

    def __init__(self):
        self.jobs = []

    def submit(self, job):
        self.jobs.append((job, Future()))
        return self.jobs[-1][1]

    def finish(self):
        while self.jobs:
            job, future = self.jobs.pop(0)
            future.set_result(job())
