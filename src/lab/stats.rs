//! Estimates with their 95% intervals.

use serde::Serialize;
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A value with its 95% interval. A part that there are too few runs for is NaN, which JSON shows as null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The estimated value.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// Gives a value that has no uncertainty.
    pub fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// Gives the mean of `values`, with Student's t interval.
    pub fn mean(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let count = values.len() as f64;
        let value = values.iter().sum::<f64>() / values.len() as f64;
        let t = StudentsT::new(0.0, 1.0, count - 1.0).map_or(f64::NAN, |spread| spread.inverse_cdf(0.975));
        let margin = t * values.std_dev() / count.sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// Gives the share of successes, with Wilson's score interval, which holds at 0 and at 1 too.
    pub fn share(successes: usize, trials: usize) -> Self {
        let n = trials as f64;
        let value = successes as f64 / trials as f64;
        let middle = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        Self {
            value,
            low: (middle - margin).clamp(0.0, 1.0).min(value),
            high: (middle + margin).clamp(0.0, 1.0).max(value),
        }
    }

    /// Gives the change in a share over `pairs`, of which `gained` went from failure to success and `lost` the other
    /// way. The interval is Agresti and Min's, which adds half a pair of each kind, so that a few alike prove little.
    pub fn paired_share(gained: usize, lost: usize, pairs: usize) -> Self {
        let net = gained as f64 - lost as f64;
        let n = pairs as f64 + 2.0;
        let margin = Z * ((gained + lost + 1) as f64 - net * net / n).sqrt() / n;
        Self { value: net / pairs as f64, low: (net / n - margin).max(-1.0), high: (net / n + margin).min(1.0) }
    }

    /// Raises the lower end to 0 if it is negative. NaN stays NaN.
    pub fn not_below_0(self) -> Self {
        Self { low: if self.low < 0.0 { 0.0 } else { self.low }, ..self }
    }

    /// Multiplies the value and both ends by `factor`, which must not be negative.
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, low: self.low * factor, high: self.high * factor }
    }
}
