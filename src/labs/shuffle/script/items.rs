//! The script's `items`, shared so that `swap` can reach it even from inside a function.

use rhai::{Array, Dynamic};

use super::error::out_of_range;
use super::limits::EngineResult;
use crate::labs::shuffle::array::MAX_SIZE;

/// Cloning this gives another handle to the same array, not a copy of the array.
#[derive(Clone, Debug)]
pub(super) struct Items {
    shared: Dynamic,
}

impl Items {
    pub(super) fn new() -> Self {
        Self {
            shared: Dynamic::from_array(Array::new()).into_shared(),
        }
    }

    /// Returns a handle to the array, for use as a variable in the script.
    pub(super) fn handle(&self) -> Dynamic {
        self.shared.clone()
    }

    /// Returns `Ok(None)` while one of the array's own methods, such as `sort`, has it locked.
    pub(super) fn read(&self) -> Result<Option<Vec<i64>>, String> {
        let Some(value) = self.shared.read_lock::<Dynamic>() else {
            return Ok(None);
        };
        match as_integers(&value) {
            Some(items) => Ok(Some(items)),
            None => Err(format!(
                "`items` must stay an array of at most {MAX_SIZE} whole numbers"
            )),
        }
    }

    pub(super) fn equals(&self, other: &Dynamic) -> bool {
        matches!(self.read(), Ok(own @ Some(_)) if own == as_integers(other))
    }

    /// Fills the array with 1 to `size`.
    pub(super) fn reset(&self, size: usize) {
        let array: Array = (1..=size as i64).map(Dynamic::from_int).collect();
        if let Some(mut value) = self.handle().write_lock::<Dynamic>() {
            *value = array.into();
        }
    }

    pub(super) fn swap(&self, i: i64, j: i64) -> EngineResult {
        let mut handle = self.handle();
        let Some(mut array) = handle.write_lock::<Array>() else {
            return Err("`swap` cannot reach `items` here".into());
        };
        for index in [i, j] {
            if !(0..array.len() as i64).contains(&index) {
                let why = out_of_range(index, array.len());
                return Err(format!("swap({i}, {j}): {why}").into());
            }
        }
        array.swap(i as usize, j as usize);
        Ok(())
    }
}

/// Returns `None` unless `value` is an array of at most [`MAX_SIZE`] integers.
fn as_integers(value: &Dynamic) -> Option<Vec<i64>> {
    let array = value.read_lock::<Array>()?;
    if array.len() > MAX_SIZE {
        return None;
    }
    let mut numbers = Vec::with_capacity(array.len());
    for item in array.iter() {
        numbers.push(item.as_int().ok()?);
    }
    Some(numbers)
}
