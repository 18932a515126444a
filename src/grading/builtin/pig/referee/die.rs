//! Learns which random value gives which face, by seeing which number changes in the output.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::keys::{Keys, LAST_SAMPLE, sample_value};
use super::rolls::{PlayedGame, Script};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::FACES;
use crate::runner::Games;

pub(super) const FAIR_DIE: &str = "fair-die";
const SAMPLE_VALUES: usize = 60;
/// A higher face means that the referee misread the output, not that the student made a mistake.
const MAX_FACES: usize = 10;

#[derive(Clone)]
pub(super) struct Die {
    /// The game up to the roll that was read, and the number of unused draws after that roll.
    start: Script,
    unused: usize,
    /// The face that each `sample_value` gives, by index.
    pub faces: Vec<usize>,
}

impl Die {
    /// Reads the roll that follows `start`. Returns `None` if the program does not print it.
    pub(super) fn learn(
        keys: &Keys,
        games: &mut Games,
        start: Script,
        unused: usize,
    ) -> RuleResult<Option<Self>> {
        let die = Self {
            start,
            unused,
            faces: Vec::new(),
        };
        let values: Vec<_> = (0..SAMPLE_VALUES).map(sample_value).collect();
        let faces = die.read(keys, games, &values)?;
        Ok(faces.map(|faces| Self { faces, ..die }))
    }

    /// Plays a game that ends with this value for the player's first roll.
    pub(super) fn play(
        &self,
        keys: &Keys,
        games: &mut Games,
        value: u32,
    ) -> RuleResult<PlayedGame> {
        let mut script = self.start.clone();
        script.add_roll(keys, value, self.unused);
        script.play(keys, games)
    }

    /// The face that each value gives. There must be enough values to show most of the faces.
    pub(super) fn read(
        &self,
        keys: &Keys,
        games: &mut Games,
        values: &[u32],
    ) -> RuleResult<Option<Vec<usize>>> {
        let mut printed = Vec::new();
        for &value in values {
            let played = self.play(keys, games, value)?;
            printed.push(whole_numbers(&played.text_after(played.script.dice.len())));
        }
        Ok(faces_by_numbers(&printed))
    }

    pub(super) fn value_for(&self, face: u8) -> RuleResult<u32> {
        match self
            .faces
            .iter()
            .position(|&shown| shown == usize::from(face))
        {
            Some(index) => Ok(sample_value(index)),
            None => unsure(format!(
                "This test needs a {face}, but the die never shows that face."
            )),
        }
    }

    pub(super) fn scoring_faces(&self) -> impl DoubleEndedIterator<Item = u8> {
        (2..=FACES as u8).filter(|&face| self.faces.contains(&face.into()))
    }

    /// The shortest list of scoring faces that adds up to `total`, with the highest face first.
    pub(super) fn faces_totalling(&self, total: usize) -> RuleResult<Vec<u8>> {
        let faces: Vec<_> = self.scoring_faces().collect();
        let mut best: Vec<Option<Vec<u8>>> = vec![Some(Vec::new())];
        for sum in 1..=total {
            let options = faces.iter().filter_map(|&face| {
                let rest = best[sum.checked_sub(face.into())?].as_ref()?;
                Some([&rest[..], &[face]].concat())
            });
            best.push(options.min_by_key(Vec::len));
        }
        let missing = || unsure(format!("The die never shows faces that add up to {total}."));
        best.pop().flatten().map_or_else(missing, Ok)
    }
}

/// Most rolls are reported in the same format, in which the first number that varies is the face. A
/// roll in another format is given a face that no other roll has.
fn faces_by_numbers(printed: &[Vec<usize>]) -> Option<Vec<usize>> {
    let outputs: Vec<_> = printed.iter().unique().cloned().collect();
    let with_length = |length| {
        outputs
            .iter()
            .filter(move |numbers| numbers.len() == length)
    };
    let length = outputs
        .iter()
        .map(Vec::len)
        .max_by_key(|&length| with_length(length).count())?;
    let values_at = |index: usize| with_length(length).map(move |numbers| numbers[index]);
    let index = (0..length).find(|&index| values_at(index).unique().count() >= 4)?;
    let mut readings = BTreeMap::new();
    // The message for a 1 may have just as many numbers, but they do not fit the usual pattern.
    let fits_pattern = |numbers: &&Vec<usize>| {
        let others = || with_length(length).filter(|other| other != numbers);
        let shares_start = others().any(|other| other[..index] == numbers[..index]);
        let is_a_zero_score = numbers[index] == 0
            && !values_at(index).contains(&1)
            && values_at(index).contains(&FACES);
        shares_start && !is_a_zero_score
    };
    readings.extend(
        with_length(length)
            .filter(fits_pattern)
            .map(|numbers| (numbers.clone(), numbers[index])),
    );
    for numbers in &outputs {
        if !readings.contains_key(numbers) {
            let is_new = |face: &usize| {
                (1..=FACES).contains(face) && !readings.values().any(|known| known == face)
            };
            let face = numbers.iter().copied().chain([1]).find(is_new)?;
            readings.insert(numbers.clone(), face);
        }
    }
    let are_faces = readings.values().all(|&face| face <= MAX_FACES);
    let faces = printed.iter().map(|numbers| readings[numbers]);
    (are_faces && readings.values().all_unique()).then(|| faces.collect())
}

/// A roll may use several draws, but only one may change the printed numbers. Returns its index
/// among all the draws of the game.
pub(super) fn find_die_in_roll(keys: &Keys, games: &mut Games) -> RuleResult<usize> {
    let mut numbers_with = |draw, value| -> RuleResult<_> {
        let game = keys.keep_rolling(games, keys.changed(draw..draw + 1, value), 4)?;
        Ok(whole_numbers(&game.text()))
    };
    let usual = numbers_with(0, keys.good_value)?;
    let mut dice = Vec::new();
    for draw in (keys.draws_before_first_roll..).take(keys.draws_per_roll) {
        if numbers_with(draw, sample_value(LAST_SAMPLE))? != usual {
            dice.push(draw);
        }
    }
    if let count @ 2.. = dice.len() {
        return unsure(format!(
            "The program rolls {count} dice at a time. The referee can only test Pig with one die."
        ));
    }
    Ok(dice.pop().unwrap_or(keys.draws_before_first_roll))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(printed: &[&[usize]]) -> Option<Vec<usize>> {
        let printed: Vec<_> = printed.iter().map(|numbers| numbers.to_vec()).collect();
        faces_by_numbers(&printed)
    }

    #[test]
    fn the_sample_values_give_each_face_ten_times_by_scaling_and_by_remainder() {
        let by_scaling = |value: u32| (u64::from(value) * 6) >> 32;
        let by_remainder = |value: u32| u64::from(value / 2 % 6);
        for die in [by_scaling, by_remainder] {
            for face in 0..6 {
                let values = (0..SAMPLE_VALUES).map(sample_value);
                assert_eq!(values.filter(|&value| die(value) == face).count(), 10);
            }
        }
    }

    #[test]
    fn a_one_is_recognised_in_any_format() {
        let others: [&[usize]; 5] = [&[2, 2], &[3, 3], &[4, 4], &[5, 5], &[6, 6]];
        for one in [&[1, 0][..], &[1, 0, 0], &[], &[0, 0]] {
            assert_eq!(
                faces(&[&[one][..], &others].concat()),
                Some(vec![1, 2, 3, 4, 5, 6])
            );
        }
    }

    #[test]
    fn faces_0_to_5_are_read_as_printed_and_output_without_faces_is_rejected() {
        let printed: [&[usize]; 6] = [&[7, 0], &[7, 1, 0], &[7, 2], &[7, 3], &[7, 4], &[7, 5]];
        assert_eq!(faces(&printed), Some(vec![0, 1, 2, 3, 4, 5]));
        assert_eq!(faces(&[&[], &[], &[0, 0]]), None);
    }
}
