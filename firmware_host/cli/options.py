"""What the shared options mean."""

from argparse import Namespace
from pathlib import Path

from firmware_host.config.load import SYSTEM_CONFIG, load_settings
from firmware_host.config.schema import changed
from firmware_host.config.settings import Settings, Web
from firmware_host.daemon.opening import Wishes
from firmware_host.text import whole_number


def table_config(options: Namespace) -> Path | None:
    """For the commands about a real table: the installed config, unless another is named."""
    config: Path | None = options.config
    return config or (SYSTEM_CONFIG if SYSTEM_CONFIG.exists() else None)


def settings_for(options: Namespace, config: Path | None) -> Settings:
    """The config's, with what the command line says about the language and the voice."""
    settings: Settings = load_settings(config)
    if options.language:
        settings = changed(settings, {"language": options.language})
    if getattr(options, "audio", None):
        settings = changed(settings, {"voice": {"enabled": True}})
    return settings.built if getattr(options, "built", False) else settings


def wishes(options: Namespace) -> Wishes:
    return Wishes(
        options.edition,
        getattr(options, "players", None),
        getattr(options, "paired", False),
        tuple(name for given in options.rule for name in given.split(",")),
        getattr(options, "position", None),
    )


def web_address(options: Namespace, configured: Web) -> Web:
    if options.web is None:
        return configured
    host, _, port = options.web.rpartition(":")
    number = whole_number(port, 0, 65535, "--web's port")
    return configured._replace(enabled=True, host=host.strip("[]") or Web().host, port=number)
