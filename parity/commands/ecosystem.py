"""`survparity ecosystem`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.audit import PortTimeLimit
from parity.commands.shared import Cache, Out, RHome, TimeLimit, command_line, live_r, progress


def ecosystem(
    context: typer.Context,
    peers: Annotated[
        Path, typer.Argument(help="A folder with a virtual environment named after each library.")
    ],
    out: Out = Path("survparity-ecosystem"),
    port_time_limit: PortTimeLimit = 60,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
) -> None:
    """Audit every built-in port, and sum the audits up on one page.

    Exits 0 whatever they find, and 2 if a library is missing or nothing of it was compared.
    """
    import sysconfig

    from parity.audit.ecosystem import write_ecosystem
    from parity.audit.port import BUILT_IN, open_port
    from parity.audit.run import Battery, audit_port
    from parity.cohorts import synthetic_specs
    from parity.comparison.evidence import Verdict
    from parity.files import require_writable
    from parity.report import write_report
    from parity.runner import why_not_live
    from python_impl import InputError

    if missing := [name for name in BUILT_IN if not (peers / name).is_dir()]:
        raise InputError(f"{peers} lacks {', '.join(missing)}: run scripts/install-peers.sh")
    require_writable(out)
    command, reports = command_line(context), {}
    with live_r(r_home, time_limit, cache) as live, progress() as bar:
        why = why_not_live(live, insist=r_home is not None)
        battery = Battery.load(synthetic_specs(), None if why else live, why)
        for name in BUILT_IN:
            programs = sysconfig.get_path("scripts", "venv", {"base": str(peers.absolute() / name)})
            with open_port(name, (), str(Path(programs) / "python"), port_time_limit) as port:
                reports[name] = audit_port(port, battery, command=command, progress=bar)
            if not any(check.measurements for check in reports[name].checks):
                raise InputError(f"Nothing of {name} was compared: try `survparity audit {name}`")
    for name, report in reports.items():
        write_report(report, out / name)
        counts = ", ".join(f"{report.counts[verdict]} {verdict}" for verdict in Verdict)
        typer.echo(f"{name}: {counts}")
    write_ecosystem(reports, out, command)
    typer.echo(f"Report: {out / 'report.html'}")
