"""Where the two kinds of database differ."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from cardwright.errors import BadCall, BadFile
from cardwright.loading.files import folders
from cardwright.server.news import News


class Database:
    name: str  # for messages, so it holds no password
    Error: type[Exception]
    placeholder, begin_alone = "?", "BEGIN IMMEDIATE"
    is_shared = False

    def connect(self) -> Any:
        raise NotImplementedError

    def notify(self, run: Callable[..., Any], news: News) -> None:
        """Tell the other processes, once the transaction is committed."""

    def listen(self, hear: Callable[[str | None], None], stop: threading.Event) -> None:
        """Until `stop`. It hears None whenever news may have been missed."""


class Sqlite(Database):
    Error = sqlite3.Error

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)

    def connect(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():  # closing a file that is in use would drop SQLite's locks on it
                os.close(os.open(self.path, os.O_CREAT, 0o600))  # it holds every hidden card
            connection = sqlite3.connect(self.path)
            for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                connection.execute(f"PRAGMA {setting}")
        except (sqlite3.Error, OSError) as error:
            raise BadFile(f"{self.path} can't be opened as a database: {error}.") from None
        return connection


class Postgres(Database):
    placeholder, begin_alone, is_shared = "%s", "SELECT pg_advisory_xact_lock(hashtext('cardwright'))", True
    _SETTINGS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}  # noqa: RUF012

    def __init__(self, url: str) -> None:
        import psycopg

        self._psycopg, self._url, self.Error, self.name = psycopg, url, psycopg.Error, "The PostgreSQL database"
        try:
            psycopg.conninfo.conninfo_to_dict(url)
        except psycopg.Error:  # whose words would show the password
            raise BadCall("--database is no proper URL. Write it like postgresql://USER@HOST/NAME.") from None

    def connect(self) -> Any:
        try:
            return self._psycopg.connect(self._url, client_encoding="utf8", **self._SETTINGS)  # type: ignore[arg-type]
        except self.Error as error:
            raise BadFile(f"{self.name} can't be reached: {str(error).splitlines()[0]}") from None

    def notify(self, run: Callable[..., Any], news: News) -> None:
        run("SELECT pg_notify('cardwright', ?)", msgspec.json.encode(news).decode())

    def listen(self, hear: Callable[[str | None], None], stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(BadFile, self.Error), self.connect() as connection:
                connection.autocommit = True
                connection.execute("LISTEN cardwright")
                hear(None)
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        hear(notice.payload)
            stop.wait(0.5)


def database_at(url: str | None) -> Database:
    if url is None:
        return Sqlite(folders.user_data() / "server" / "rooms.sqlite")
    if url.startswith(("postgresql://", "postgres://")):
        return Postgres(url)
    if not (path := url.removeprefix("sqlite:///")) or "://" in path or "=" in path or path == ":memory:":
        raise BadCall("--database must be a file, sqlite:///FILE, or postgresql://USER@HOST/NAME.")
    return Sqlite(Path(path).expanduser().absolute())
