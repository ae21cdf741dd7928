"""A Gymnasium environment, inside its child process."""

import math
import os
import zlib
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np

from neatgui.model.errors import InputError
from neatgui.model.network import Array, Network, Networks, network_at
from neatgui.model.traces import GymTrace
from neatgui.tasks.guest import GYM_EPISODES, Description, seed_everything

if find_spec("gymnasium") is None:
    raise InputError("Gymnasium is not installed. Install neatgui with its extra, gym.")

import gymnasium
from gymnasium import spaces

_MOST_STEPS = 1_000  # where the environment has no limit of its own
_FILMED_STEPS = 500
_NAMES = {
    "CartPole": ("x v angle spin", "left right"),
    "MountainCar": ("x v", "left coast right"),
    "MountainCarContinuous": ("x v", "force"),
    "Pendulum": ("cos sin spin", "torque"),
    "Acrobot": ("cos1 sin1 cos2 sin2 spin1 spin2", "back rest forward"),
    "LunarLander": ("x y vx vy angle spin leg1 leg2", "rest left main right"),
}


class Environment:
    def __init__(self, name: str, seed: int) -> None:
        # Frames are drawn off screen.
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        self._name, self._seed, self._world = name, seed, gymnasium.make(name)
        self._seen: Any = self._world.observation_space
        self._actions: Any = self._world.action_space
        assert self._world.spec
        self._spec = self._world.spec
        bounded = isinstance(self._actions, spaces.Box) and self._actions.is_bounded()
        if not (bounded or isinstance(self._actions, spaces.Discrete)):
            raise InputError(f"{name}: its actions must be Discrete, or a Box with bounds.")

    def describe(self) -> Description:
        inputs = [f"x{n + 1}" for n in range(spaces.flatdim(self._seen))]
        outputs = [f"action{n}" for n in range(spaces.flatdim(self._actions))]
        known = [names.split() for names in _NAMES.get(self._spec.name, ("", ""))]
        if list(map(len, known)) == [len(inputs), len(outputs)]:
            inputs, outputs = known
        return inputs, outputs, self._spec.reward_threshold

    def score(
        self, networks: Networks, episodes: Iterable[int] = range(GYM_EPISODES)
    ) -> list[float]:
        from neatgui.tasks.live import LiveNetwork

        lives = (LiveNetwork(network_at(networks, row), 0) for row in range(networks.size))
        return [
            float(np.mean([sum(r for r, _ in self._play(self._world, live, e)) for e in episodes]))
            for live in lives
        ]

    def film(self, network: Network, episode: int) -> GymTrace:
        from neatgui.kernels.recording import blank_signals, first_lanes
        from neatgui.tasks.live import LiveNetwork

        draws = "rgb_array" in self._world.metadata.get("render_modes", ())
        signals, frames, rewards = blank_signals(network, _FILMED_STEPS), [], []
        shape, ending = (0, 0), ""
        with gymnasium.make(self._name, render_mode="rgb_array" if draws else None) as world:
            for reward, ended in self._play(world, LiveNetwork(network, 0, signals), episode):
                if draws:
                    frame = np.ascontiguousarray(world.render(), np.uint8)
                    frames.append(zlib.compress(frame.data, 1))
                    shape = frame.shape[0], frame.shape[1]
                rewards.append(reward)
                if ended or len(rewards) > _FILMED_STEPS:
                    ending = ended or "The replay stops here"
                    break
        rate = max(1, round(self._world.metadata.get("render_fps") or 30))
        lanes = first_lanes(signals, len(rewards) - 1)
        return GymTrace(lanes, np.array(rewards[1:]), frames, shape, rate, ending)

    def _play(self, world: Any, network: Any, episode: int) -> Iterator[tuple[float, str]]:
        """The reward, and any ending: first at the start, and then after each step."""
        seed_everything(seed := (self._seed + episode) % 2**32)
        network.reset()
        seen, _ = world.reset(seed=seed)
        yield 0.0, ""
        is_flat = isinstance(self._seen, spaces.Box) and len(self._seen.shape) == 1
        for left in reversed(range(self._spec.max_episode_steps or _MOST_STEPS)):
            outputs = network.activate(seen if is_flat else spaces.flatten(self._seen, seen))
            if not math.isfinite(sum(outputs)):
                yield math.nan, "The outputs overflowed"
                return
            seen, reward, ended, stopped, _ = world.step(self._action(outputs))
            ending = "Episode over" if ended else "Time is up" if stopped or not left else ""
            yield float(reward), ending
            if ending:
                return

    def _action(self, outputs: list[float]) -> int | Array:
        """The highest output's, or each output from 0 to 1 spread over its range."""
        space = self._actions
        if isinstance(space, spaces.Discrete):
            return int(space.start) + outputs.index(max(outputs))
        share = np.clip(outputs, 0, 1).reshape(space.shape)
        return np.asarray(space.low + share * (space.high - space.low), space.dtype)
