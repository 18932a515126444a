//! Fits a parabola to the positions of a ball.

use super::field::PIXELS_PER_METRE;
use crate::grading::referee::shapes::distance;

/// Measured in pixels and ticks, with y pointing down. It starts where the ball is first seen.
#[derive(Clone, Copy)]
pub(super) struct Parabola {
    pub start: [f32; 2],
    pub velocity: [f32; 2],
    pub gravity: f32,
}

impl Parabola {
    /// Fits by least squares. Pass `known_gravity` for a flight that is too short to measure it.
    pub(super) fn fit(points: &[[f32; 2]], known_gravity: Option<f32>) -> Self {
        let middle = (points.len() - 1) as f64 / 2.0;
        let times = || (0..points.len()).map(|index| index as f64 - middle);
        let mean_square = times().map(|time| time * time).sum::<f64>() / points.len() as f64;
        // With t measured from the middle of the flight, the curves 1, t and t² minus its mean are
        // orthogonal, so each coefficient can be fitted separately.
        let coefficient = |axis: usize, curve: &dyn Fn(f64) -> f64| {
            let pairs = times().map(curve).zip(points);
            let products = pairs.map(|(weight, point)| weight * f64::from(point[axis]));
            products.sum::<f64>() / times().map(curve).map(|it| it * it).sum::<f64>()
        };
        let measured = 2.0 * coefficient(1, &|time| time * time - mean_square);
        let acceleration = [0.0, known_gravity.map_or(measured, f64::from)];
        let slope = [0, 1].map(|axis| coefficient(axis, &|time| time));
        let at_start = |axis: usize| {
            coefficient(axis, &|_| 1.0) - slope[axis] * middle
                + acceleration[axis] / 2.0 * (middle * middle - mean_square)
        };
        Self {
            start: [0, 1].map(|axis| at_start(axis) as f32),
            velocity: [0, 1].map(|axis| (slope[axis] - acceleration[axis] * middle) as f32),
            gravity: acceleration[1] as f32,
        }
    }

    pub(super) fn at(self, ticks: usize) -> [f32; 2] {
        let time = ticks as f32;
        [
            self.start[0] + self.velocity[0] * time,
            self.start[1] + (self.velocity[1] + self.gravity * time / 2.0) * time,
        ]
    }

    pub(super) fn degrees(self) -> f32 {
        libm::atan2f(-self.velocity[1], self.velocity[0]).to_degrees()
    }

    pub(super) fn turned_to(self, degrees: f32) -> Self {
        let speed = distance(self.velocity, [0.0; 2]);
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        let velocity = [speed * cosine, -speed * sine];
        Self { velocity, ..self }
    }

    /// The speed in m/s and the gravity in m/s², if one tick lasts `seconds`.
    pub(super) fn physics(self, seconds: f64) -> (f64, f64) {
        let per_second = |pixels: f32| f64::from(pixels / PIXELS_PER_METRE) / seconds;
        let speed = per_second(distance(self.velocity, [0.0; 2]));
        (speed, per_second(self.gravity) / seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labs::cannon::Physics;
    use crate::sim::TICK_SECONDS;

    #[test]
    fn fitting_a_flight_in_whole_pixels_recovers_its_angle_speed_and_gravity() {
        let flight = Physics::CLASSIC.flight(37.0, TICK_SECONDS).take(55);
        let points: Vec<_> = flight
            .map(|it| [it.position.x, 60.0 - it.position.y].map(|it| (it * 10.0).floor() as f32))
            .collect();
        let parabola = Parabola::fit(&points, None);
        let (speed, gravity) = parabola.physics(TICK_SECONDS);
        assert!((parabola.degrees() - 37.0).abs() < 0.3);
        assert!((speed - 40.0).abs() < 0.2 && (gravity - 9.8).abs() < 0.1);
        assert!(distance(parabola.at(40), points[40]) < 1.0);
    }
}
