"""The measurements of the simulated worlds, for the kernels and the scenes alike."""

import math

# The cart and its poles, in metres, kilograms, seconds and radians. The long pole comes first.
TRACK_HALF_LENGTH = 2.4
POLE_HALF_LENGTHS = (0.5, 0.05)
POLE_MASSES = (0.1, 0.01)
CART_MASS = 1.0
GRAVITY = 9.8
HINGE_FRICTION = 2e-6
MAX_FORCE = 10.0
FAILURE_ANGLE = math.radians(36)
POLE_STEPS_PER_SECOND = 50
BALANCED_STEPS = 100_000

# Flappy, in heights of the world (y is upwards, from 0 to 1) and steps. After n steps a bird is at
# x = n * BIRD_SPEED, and the left edge of pipe i is at FIRST_PIPE + i * PIPE_SPACING.
FLAPPY_STEPS_PER_SECOND = 30
BIRD_RADIUS = 0.025
BIRD_SPEED = 0.012
BIRD_START = 0.5
BIRD_GRAVITY = 0.0025
FLAP_SPEED = 0.025
PIPES = 50
FIRST_PIPE = 0.9
PIPE_SPACING = 0.6
PIPE_WIDTH = 0.12
GAP_SIZE = 0.22
GAP_CENTRES = (0.2, 0.8)  # the lowest and the highest
COURSE_STEPS = round((FIRST_PIPE + (PIPES - 0.5) * PIPE_SPACING) / BIRD_SPEED)
