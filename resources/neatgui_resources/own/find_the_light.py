"""A task of your own: drive a little vehicle to a lamp and stop there, by two eyes.

Copy this file, change it, and open it with File > Open Python Task, or run:

    neatgui run --task find_the_light.py
"""

import math
import random

# One name for each input and each output. The graph and the encodings show these.
INPUTS = ["left", "right"]
OUTPUTS = ["turn", "throttle"]

# Optional. A genome with this fitness or more solves the task.
SOLVED_AT = 0.97

TRIPS = 6
STEPS = 25
ACCELERATION = 0.04
EYES = 0.7  # radians to either side of straight ahead


def fitness(network):
    """Give a number: the higher, the better. Here, 1 less the distance from the lamp at the end."""
    return sum(trip(network) for _ in range(TRIPS)) / TRIPS


def trip(network):
    # A recurrent network remembers its earlier inputs, so each trip starts by forgetting them.
    network.reset()

    # `random` and `numpy.random` are seeded before each call of fitness(), so every genome of
    # a run makes the same trips. The lamp is at (0, 0), and the vehicle starts 1 away from it.
    place = random.uniform(-math.pi, math.pi)
    x, y, heading = math.cos(place), math.sin(place), random.uniform(-math.pi, math.pi)

    speed = 0.0
    for _ in range(STEPS):
        bearing = math.atan2(-y, -x) - heading
        brightness = 1 / (1 + math.hypot(x, y))
        left, right = brightness * math.cos(bearing - EYES), brightness * math.cos(bearing + EYES)

        # activate() takes a value for each of INPUTS, and gives a list with one for each of
        # OUTPUTS. Inputs work best from about -1 to 1. Outputs lie between 0 and 1.
        turn, throttle = network.activate([left, right])

        heading += turn - 0.5
        speed = 0.9 * speed + ACCELERATION * (2 * throttle - 1)
        x += speed * math.cos(heading)
        y += speed * math.sin(heading)
    return 1 - math.hypot(x, y)
