"""From the few answers of the short form to a scenario's YAML."""

from collections.abc import Mapping
from typing import Any

from zcsim.inputs.errors import InputError, Place, quote
from zcsim.output.html import yaml_text
from zcsim.web.selection import comment
from zcsim.web.uploads import ABOUT_OPTIONS, fit_profiles, names_of
from zcsim.web.visitors import Visitor

DEFAULTS = {
    "machine": "z16",
    "ifls": "4",
    "card": "cex8a",
    "cards": "2",
    "guests": "10",
    "vcpus": "2",
    "log": "",
    "busiest": "",
    "rate": "500",
    "certificate": "rsa2048",
    "cpu": "1",
    "goal": "20",
}
CERTIFICATES = {"rsa2048": "RSA-2048", "rsa4096": "RSA-4096", "ecdsa-p256": "ECDSA P-256"}

_FIELDS = {
    "machine": "machine",
    "lpars.prod.ifls": "ifls",
    "adapters.cex.type": "card",
    "adapters.cex.count": "cards",
    "guests.linux.vcpus": "vcpus",
    "guests": "guests",
    "workloads.https.arrivals.rate": "rate",
    "workloads.https.steps.0": "certificate",
    "workloads.https.steps.1": "cpu",
    "goals": "goal",
}
_NOTE = (
    "Made with the short form. It assumes that each connection makes a full TLS handshake and sends 48 KiB, and that "
    "the application's CPU time varies by as much as its mean. Change these in the YAML."
)


def scenario_text(visitor: Visitor, given: Mapping[str, str]) -> str:
    machine, card, warnings = fit_profiles(visitor, given["machine"], given["card"])
    tls = {"certificate": given["certificate"], "key_exchange": "x25519", "cipher": "aes-256-gcm", "bytes": "48KiB"}
    steps = [{"tls": tls}, {"cpu": {"dist": "lognormal", "mean": f"{given['cpu']}ms", "cv": 1}}]
    tree = {
        "name": f"HTTPS on a {given['machine']}",
        "machine": machine,
        "adapters": {"cex": {"type": card, "count": _count(given["cards"])}},
        "lpars": {"prod": {"ifls": _count(given["ifls"])}},
        "guests": {"linux": {"count": _count(given["guests"]), "vcpus": _count(given["vcpus"])}},
        "workloads": {"https": {"arrivals": _arrivals(visitor, given), "steps": steps}},
        "goals": [f"workloads.https.latency.p99 < {given['goal']}ms"],
    }
    return comment([" ".join([_NOTE, *warnings, *[ABOUT_OPTIONS] * bool(warnings)])]) + yaml_text(tree)


def field_of(error: InputError) -> str | None:
    """The field of the form that an error in its scenario comes from."""
    return next((field for path, field in _FIELDS.items() if error.place.key.startswith(path)), None)


def _count(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text


def _arrivals(visitor: Visitor, given: Mapping[str, str]) -> dict[str, Any]:
    if not (log := given["log"]):
        return {"rate": f"{given['rate']}/s"}
    if log not in names_of(visitor, "trace", "rates"):
        raise InputError(
            f"you have no log {quote(log)} here", "Drop it in again.", Place(key="workloads.https.arrivals")
        )
    period = {"busiest": given["busiest"]} if given["busiest"] else {}
    return {"trace" if visitor.uploads[log].kind == "trace" else "profile": log} | period
