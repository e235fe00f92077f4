"""The connection to the broker. paho keeps it up on a thread of its own; nothing here waits."""

import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.subscribeoptions import SubscribeOptions

from firmware_host.config.settings import Mqtt
from firmware_host.errors import reason
from firmware_host.text import read_text

#: A broker that is silent for twice this has gone, and what waited for it is dropped.
KEEPALIVE = 10
_LONGEST_RETRY = 15
_MOST_BYTES = 2048  # the broker keeps anything larger to itself


class Ears(NamedTuple):
    """Called on paho's thread."""

    up: Callable[[], None]
    down: Callable[[str], None]
    heard: Callable[[str, bytes], None]


def password_of(mqtt: Mqtt) -> str:
    return (
        read_text(Path(mqtt.password_file), 4096).strip("\r\n")
        if mqtt.password_file
        else mqtt.password
    )


class Link:
    """Raises if the password or the certificates cannot be read."""

    def __init__(self, mqtt: Mqtt, ears: Ears) -> None:
        self.prefix = prefix = mqtt.prefix.rstrip("/")
        self._mqtt, self._ears = mqtt, ears
        self._gone = threading.Event()
        # Under the same name, a table that restarts ends its old session, whose will would
        # otherwise say `offline` some time after the new one had said `online`.
        name = f"{prefix}@{socket.gethostname()}"
        self._client = client = Client(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5)
        if mqtt.user:
            client.username_pw_set(mqtt.user, password_of(mqtt) or None)
        if mqtt.tls:
            client.tls_set(mqtt.ca_file or None)
        client.will_set(f"{prefix}/status", "offline", retain=True)
        client.reconnect_delay_set(1, _LONGEST_RETRY)
        client.suppress_exceptions = True
        client.on_pre_connect = self._connecting
        client.on_connect, client.on_message = self._connected, self._message
        client.on_connect_fail = lambda *_: ears.down(reason(sys.exception() or OSError()))
        client.on_disconnect = self._disconnected
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = _MOST_BYTES
        client.connect_async(mqtt.host, mqtt.port, KEEPALIVE, clean_start=True, properties=limits)

    def start(self) -> None:
        self._client.loop_start()

    @property
    def is_up(self) -> bool:
        return self._client.is_connected()

    def publish(self, topic: str, text: str, retain: bool = False) -> None:
        self._client.publish(topic, text.encode(errors="replace"), retain=retain)

    def close(self) -> None:
        self._ears, was_up = Ears(lambda: None, lambda _: None, lambda *_: None), self.is_up
        self._client.on_connect_fail = None
        self._gone.clear()
        self.publish(f"{self.prefix}/status", "offline", retain=True)
        self._client.disconnect()
        self._gone.wait(0.2 if was_up else 0)

    def _connecting(self, *_: Any) -> None:
        """A password that has been put right in its file is taken up at the next try."""
        if self._mqtt.password_file:
            with suppress(Exception):
                self._client.username_pw_set(self._mqtt.user, password_of(self._mqtt))

    def _connected(self, client: Client, _: Any, __: Any, answer: Any, ___: Any) -> None:
        if answer.is_failure:
            self._ears.down(f"it answered: {str(answer).lower()}")
            return
        if self._mqtt.commands:
            # Only so does a retained message that comes while we listen still say that it is one.
            options = SubscribeOptions(retainAsPublished=True)
            client.subscribe([(f"{self.prefix}/{end}", options) for end in ("command", "set/+")])
        self.publish(f"{self.prefix}/status", "online", retain=True)
        self._ears.up()

    def _disconnected(self, *_: Any) -> None:
        self._gone.set()
        self._ears.down("it has gone, or stopped answering")

    def _message(self, _: Client, __: Any, message: MQTTMessage) -> None:
        if not message.retain:
            self._ears.heard(message.topic.removeprefix(f"{self.prefix}/"), bytes(message.payload))
