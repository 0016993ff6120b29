"""Players' pages, polling as their script does: `python -m tests.benchmarks.phones URL LINK...`."""

import os
import re
import sys
import threading
import time
from http.client import HTTPConnection


def poll_of(link, page):
    return link + re.search(r'hx-get="(\?seen=\w+)"', page.decode())[1]


def watch(url, link, share, opened):
    server = HTTPConnection(url.removeprefix("http://"))

    def fetch(path):
        server.request("GET", path)
        response = server.getresponse()
        assert response.status in (200, 204), response.status
        return response.read()

    page = fetch(link)
    poll, every = poll_of(link, page), int(re.search(rb"every (\d+)s", page)[1])
    opened.wait()
    time.sleep(share * every)
    while True:
        if page := fetch(poll):
            poll = poll_of(link, page)
        time.sleep(every)


if __name__ == "__main__":
    url, *links = sys.argv[1:]
    opened = threading.Barrier(len(links), action=lambda: print("open", flush=True))
    # One failed phone ends them all, so that the benchmark notices.
    threading.excepthook = lambda failure: (threading.__excepthook__(failure), os._exit(1))
    for place, link in enumerate(links):
        threading.Thread(target=watch, args=(url, link, place / len(links), opened)).start()
