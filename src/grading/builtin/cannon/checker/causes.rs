//! The known mistakes: their names, and what to look for in the code.

use crate::grading::verdict::Cause;

pub(super) const DEGREES_AS_RADIANS: Cause = Cause {
    name: "degrees-as-radians",
    advice: "sin and cos take radians: multiply the angle by π/180 first, and only once.",
};
pub(super) const SIN_COS_SWAPPED: Cause = Cause {
    name: "sin-cos-swapped",
    advice: "The angle is measured from the ground: use its cosine for vx and its sine for vy.",
};
pub(super) const FIRED_DOWNWARDS: Cause = Cause {
    name: "fired-downwards",
    advice: "The ball is fired downwards: if y grows downwards, vy must start negative.",
};
pub(super) const WRONG_START: Cause = Cause {
    name: "wrong-start",
    advice: "The ball must start at the cannon: (5, 5) in metres, or (50, 550) in window pixels.",
};
pub(super) const WRONG_TIME_STEP: Cause = Cause {
    name: "wrong-time-step",
    advice: "One tick is 0.025 s: multiply both the velocity and gravity by that, and print every \
             tick.",
};
pub(super) const SPEED_IN_PIXELS: Cause = Cause {
    name: "speed-in-pixels",
    advice: "The speed is wrong by a factor of 10: 40 m/s is 400 px/s.",
};
pub(super) const GRAVITY_IN_PIXELS: Cause = Cause {
    name: "gravity-in-pixels",
    advice: "Gravity is wrong by a factor of 10: 9.8 m/s² is 98 px/s². Work in metres, and convert \
             only to draw.",
};
pub(super) const GRAVITY_UPWARDS: Cause = Cause {
    name: "gravity-upwards",
    advice: "Gravity has the wrong sign: y grows upwards on the field, but downwards in a window.",
};
pub(super) const NO_GRAVITY: Cause = Cause {
    name: "no-gravity",
    advice: "The ball flies straight: check that vy is updated and stored, and that ½ is not \
             written as `1 / 2`, which is 0 in integer division.",
};
pub(super) const GRAVITY_DOUBLED: Cause = Cause {
    name: "gravity-doubled",
    advice: "Gravity is doubled: the ball falls ½·g·t², and vy must change only once per tick.",
};
pub(super) const GRAVITY_GROWS: Cause = Cause {
    name: "gravity-grows",
    advice: "Gravity grows with time: each tick must subtract g·dt from vy, not g·t.",
};
pub(crate) const INTEGER_TRUNCATION: Cause = Cause {
    name: "integer-truncation",
    advice: "An int is dropping the decimals: keep the angle, the position and the velocity in \
             doubles, and round only to draw.",
};
