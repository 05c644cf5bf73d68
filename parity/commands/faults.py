"""`survparity faults`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import Cache, Out, RHome, TimeLimit, command_line, live_r, progress


def faults(
    context: typer.Context,
    out: Out = Path("survparity-faults"),
    seeds: Annotated[int, typer.Option(min=1, help="New draws for the correct ports.")] = 20,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
) -> None:
    """Show that audits catch wrong ports, name the cause, and pass correct ports. Needs live R.

    Exits 1 if a fault is missed, under 80% get their cause, or a correct port is flagged.
    """
    from parity.audit.proof.faults import all_faults, hunt
    from parity.audit.proof.page import Proof, write_proof
    from parity.audit.proof.seeds import audit_correct_ports, proof_specs
    from parity.audit.run import Battery
    from parity.files import require_writable
    from parity.runner import why_not_live

    require_writable(out)
    with live_r(r_home, time_limit, cache) as live, progress() as bar:
        why_not_live(live, insist=True)
        battery, planted = Battery.load(proof_specs(), live), all_faults()
        hunts, by_seed = [], []
        task = bar.add_task("Auditing wrong ports", total=len(planted))
        for fault in planted:
            hunts.append(hunt(fault, battery))
            bar.advance(task)
        task = bar.add_task("Auditing correct ports, seed by seed", total=seeds)
        for reports in audit_correct_ports(range(1, seeds + 1), live):
            by_seed.append(reports)
            bar.advance(task)
    proof = Proof(hunts, by_seed)
    write_proof(proof, out, command_line(context))
    typer.echo(f"{proof.headline}\nReport: {out / 'report.html'}")
    raise typer.Exit(0 if proof.holds else 1)
