//! Learns which random value gives which face, by seeing which number changes in the output.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::keys::{Keys, LAST_SAMPLE, always, sample_value};
use super::rolls::{PlayedGame, Script, Until, play_script};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::{FACES, Seat};
use crate::runner::Games;

pub(super) const FAIR_DIE: &str = "fair-die";
const SAMPLE_VALUES: usize = 60;
/// A higher face means that the referee misread the output, not that the student made a mistake.
const MAX_FACES: usize = 10;

#[derive(Clone)]
pub(super) struct Die {
    /// The player whose rolls were read.
    pub seat: Seat,
    /// The face that each `sample_value` gives, by index.
    pub faces: Vec<usize>,
    /// Maps the numbers that are printed after a roll to the face that was rolled.
    readings: BTreeMap<Vec<usize>, usize>,
}

impl Die {
    pub(super) fn of_human(keys: &Keys, games: &mut Games) -> RuleResult<Self> {
        require_one_die(keys, games)?;
        match Self::sweep(keys, games, Seat::You)? {
            Some(die) => Ok(die),
            None => unsure(
                "The referee rigged the die in 60 ways, but could not find the rolled number in the output. This can happen when a program also uses random numbers for other things, such as choosing a message.",
            ),
        }
    }

    /// Returns `None` if the program does not print each of the computer's rolls.
    pub(super) fn of_computer(keys: &Keys, games: &mut Games) -> RuleResult<Option<Self>> {
        Self::sweep(keys, games, Seat::Rival)
    }

    fn sweep(keys: &Keys, games: &mut Games, seat: Seat) -> RuleResult<Option<Self>> {
        let mut printed = Vec::new();
        for index in 0..SAMPLE_VALUES {
            printed.push(numbers_after(keys, games, seat, sample_value(index))?);
        }
        let Some(readings) = faces_by_numbers(&printed) else {
            return Ok(None);
        };
        let faces = printed.iter().map(|numbers| readings[numbers]).collect();
        Ok(Some(Self {
            seat,
            faces,
            readings,
        }))
    }

    /// Returns the face for this random value, or `None` if the printed numbers are not recognised.
    pub(super) fn roll(
        &self,
        keys: &Keys,
        games: &mut Games,
        value: u32,
    ) -> RuleResult<Option<usize>> {
        let numbers = numbers_after(keys, games, self.seat, value)?;
        Ok(self.readings.get(&numbers).copied())
    }

    pub(super) fn value_showing(&self, face: usize) -> Option<u32> {
        self.faces
            .iter()
            .position(|&shown| shown == face)
            .map(sample_value)
    }

    pub(super) fn value_for(&self, face: u8) -> Option<u32> {
        self.value_showing(face.into())
    }

    pub(super) fn scoring_faces(&self) -> impl DoubleEndedIterator<Item = u8> {
        (2..=FACES as u8).filter(|&face| self.value_for(face).is_some())
    }

    /// The shortest list of scoring faces that adds up to `total`, with the highest face first.
    pub(super) fn faces_totalling(&self, total: usize) -> Option<Vec<u8>> {
        let mut best: Vec<Option<Vec<u8>>> = vec![Some(Vec::new())];
        for sum in 1..=total {
            let options = self.scoring_faces().filter_map(|face| {
                let rest = best[sum.checked_sub(face.into())?].as_ref()?;
                Some([&rest[..], &[face]].concat())
            });
            best.push(options.min_by_key(Vec::len));
        }
        best.pop()?
    }
}

/// Plays a game in which this player's first roll is rigged. Also returns the number of that roll.
pub(super) fn first_roll(
    keys: &Keys,
    games: &mut Games,
    seat: Seat,
    value: u32,
) -> RuleResult<(PlayedGame, usize)> {
    let script = match seat {
        Seat::You => Script::new(vec![value], vec![]),
        Seat::Rival => Script::new(vec![keys.good_value, value], vec![1]),
    };
    let played = play_script(keys, games, &script, Until::OutOfDice, None)?;
    Ok((played, script.values.len()))
}

fn numbers_after(keys: &Keys, games: &mut Games, seat: Seat, value: u32) -> RuleResult<Vec<usize>> {
    let (played, roll) = first_roll(keys, games, seat, value)?;
    Ok(whole_numbers(&played.text_after(roll)))
}

/// Most rolls are reported in the same format, in which the first number that varies is the face. A
/// roll in another format is given a face that no other roll has.
fn faces_by_numbers(printed: &[Vec<usize>]) -> Option<BTreeMap<Vec<usize>, usize>> {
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
    (are_faces && readings.values().all_unique()).then_some(readings)
}

/// A roll may use several draws (one may seed a generator), but only one may affect the output.
fn require_one_die(keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let mut text_with = |changed: Option<usize>| -> RuleResult<String> {
        let mut config = always(keys.good_value);
        if let Some(value) =
            changed.and_then(|draw| config.rigged.get_mut(keys.draws_before_first_roll + draw))
        {
            *value = sample_value(LAST_SAMPLE);
        }
        Ok(keys.keep_rolling(games, config, 4)?.text())
    };
    let usual = text_with(None)?;
    let mut dice = 0;
    for draw in 0..keys.draws_per_roll {
        dice += usize::from(text_with(Some(draw))? != usual);
    }
    if dice > 1 {
        return unsure(format!(
            "The program rolls {dice} dice at a time. The referee can only test Pig with one die."
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(printed: &[&[usize]]) -> Option<Vec<usize>> {
        let printed: Vec<_> = printed.iter().map(|numbers| numbers.to_vec()).collect();
        let readings = faces_by_numbers(&printed)?;
        Some(printed.iter().map(|numbers| readings[numbers]).collect())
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
