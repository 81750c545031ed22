"""Which moves `best` must weigh.

Work that is no part of the goal can still matter. It can replace the total that the administrator
must beat, plant a virus, or decide who raises the alarm and so is the one pursued.
"""

from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.legality import closed
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State, is_done


def can_help(scene: Scene, state: State, who: str, job: Job) -> bool:
    if job.verb in ("enter", "infect"):
        return True
    if job in scene.goals.jobs and (not is_done(state, job) or job.key in state.misread):
        return True
    alone = len(scene.hackers) == 1
    if not scene.admin or (alone and not state.alarm):
        # Nobody's total matters yet. A crash can still log the others out before they slip.
        return job.verb == "crash" and not alone
    if job.verb == "crash":
        return True
    if state.alarm and state.suspect not in (who, ""):
        return False
    if not job.stage or job.verb == "control":
        return True
    if not state.alarm and job.verb in ("overload", "manipulate"):
        return True
    # Controlling a device rolls the same dice in one round, and changes nothing else.
    controls = (each for each in scene.jobs if each.verb == "control" and not each.hidden)
    return all(closed(scene, state, who, each) for each in controls)
