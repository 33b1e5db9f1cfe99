"""The application of CeleryIT, with Celery's default settings. As a script it calls its task and prints the result."""

from celery import Celery

app = Celery("celery_app", backend="rpc://")


@app.task(name="add")
def add(left: int, right: int) -> int:
    return left + right


if __name__ == "__main__":
    print(add.delay(19, 23).get(timeout=60))
