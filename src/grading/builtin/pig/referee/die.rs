//! Learns which random number gives which face, from the number that changes in the output.

use std::collections::BTreeMap;

use super::keys::{Keys, always, even_word};
use super::rolls::{Played, Script, Until, roll_through};
use crate::grading::referee::rule_result::{RuleResult, unsure};
use crate::grading::referee::text::{whole_numbers, without_repeats};
use crate::labs::pig::{FACES, Seat};
use crate::runner::Games;

pub(super) const FAIR_DIE: &str = "fair-die";
const EVEN_WORDS: usize = 60;
/// A die with more is no mistake in this exercise, but a misreading.
const MAX_FACES: usize = 10;

#[derive(Clone)]
pub(super) struct Die {
    /// The player whose rolls were read.
    pub seat: Seat,
    /// For each of the even words.
    pub faces: Vec<usize>,
    /// The face that a roll shows, by the numbers that are printed after it.
    readings: BTreeMap<Vec<usize>, usize>,
}

impl Die {
    pub(super) fn of_human(keys: &Keys, games: &mut Games) -> RuleResult<Self> {
        require_one_die(keys, games)?;
        match Self::sweep(keys, games, Seat::You)? {
            Some(die) => Ok(die),
            None => unsure(
                "The referee rigged the die in 60 ways, and found no number in the output that goes with the face. Random numbers for other things, such as remarks, confuse it.",
            ),
        }
    }

    /// `None` if it does not print each of its rolls.
    pub(super) fn of_computer(keys: &Keys, games: &mut Games) -> RuleResult<Option<Self>> {
        Self::sweep(keys, games, Seat::Rival)
    }

    fn sweep(keys: &Keys, games: &mut Games, seat: Seat) -> RuleResult<Option<Self>> {
        let mut printed = Vec::new();
        for index in 0..EVEN_WORDS {
            printed.push(numbers_after(keys, games, seat, even_word(index))?);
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

    /// `None` if it prints something that it never has before.
    pub(super) fn roll(
        &self,
        keys: &Keys,
        games: &mut Games,
        word: u32,
    ) -> RuleResult<Option<usize>> {
        let numbers = numbers_after(keys, games, self.seat, word)?;
        Ok(self.readings.get(&numbers).copied())
    }

    pub(super) fn word_showing(&self, face: usize) -> Option<u32> {
        self.faces
            .iter()
            .position(|&shown| shown == face)
            .map(even_word)
    }

    pub(super) fn word_for(&self, face: u8) -> Option<u32> {
        self.word_showing(face.into())
    }

    /// Those from 2 to 6 that it has.
    pub(super) fn scoring_faces(&self) -> impl DoubleEndedIterator<Item = u8> {
        (2..=FACES as u8).filter(|&face| self.word_for(face).is_some())
    }

    /// The fewest that make this total, the highest first.
    pub(super) fn faces_totalling(&self, total: usize) -> Option<Vec<u8>> {
        let mut best: Vec<Option<Vec<u8>>> = vec![Some(Vec::new())];
        for sum in 1..=total {
            let ways = self.scoring_faces().filter_map(|face| {
                let rest = best[sum.checked_sub(face.into())?].as_ref()?;
                Some([&rest[..], &[face]].concat())
            });
            best.push(ways.min_by_key(Vec::len));
        }
        best.pop()?
    }
}

/// A game whose first roll by this player has this word. Gives that roll's number too.
pub(super) fn first_roll(
    keys: &Keys,
    games: &mut Games,
    seat: Seat,
    word: u32,
) -> RuleResult<(Played, usize)> {
    let script = match seat {
        Seat::You => Script::new(vec![word], vec![]),
        Seat::Rival => Script::new(vec![keys.good_word, word], vec![1]),
    };
    let played = roll_through(keys, games, &script, Until::NoDice, None)?;
    Ok((played, script.words.len()))
}

fn numbers_after(keys: &Keys, games: &mut Games, seat: Seat, word: u32) -> RuleResult<Vec<usize>> {
    let (played, roll) = first_roll(keys, games, seat, word)?;
    Ok(whole_numbers(&played.text_after(roll)))
}

/// Most rolls are told in the same words, where the first number that varies is the face. A roll
/// that is told otherwise has a face that the others lack.
fn faces_by_numbers(printed: &[Vec<usize>]) -> Option<BTreeMap<Vec<usize>, usize>> {
    let kinds = without_repeats(printed.iter().cloned());
    let with_length = |length| kinds.iter().filter(move |numbers| numbers.len() == length);
    let length = kinds
        .iter()
        .map(Vec::len)
        .max_by_key(|&length| with_length(length).count())?;
    let values_at =
        |place: usize| without_repeats(with_length(length).map(|numbers| numbers[place]));
    let place = (0..length).find(|&place| values_at(place).len() >= 4)?;
    let mut readings = BTreeMap::new();
    // A 1 may be told in other words with as many numbers, which then do not agree with the rest.
    let agrees = |numbers: &&Vec<usize>| {
        let others = || with_length(length).filter(|other| other != numbers);
        let shares_start = others().any(|other| other[..place] == numbers[..place]);
        let is_a_zero_score = numbers[place] == 0
            && !values_at(place).contains(&1)
            && values_at(place).contains(&FACES);
        shares_start && !is_a_zero_score
    };
    readings.extend(
        with_length(length)
            .filter(agrees)
            .map(|numbers| (numbers.clone(), numbers[place])),
    );
    for numbers in &kinds {
        if !readings.contains_key(numbers) {
            let is_new = |face: &usize| {
                (1..=FACES).contains(face) && !readings.values().any(|known| known == face)
            };
            let face = numbers.iter().copied().chain([1]).find(is_new)?;
            readings.insert(numbers.clone(), face);
        }
    }
    let faces = without_repeats(readings.values().copied());
    (faces.len() == readings.len() && faces.iter().all(|&face| face <= MAX_FACES))
        .then_some(readings)
}

/// A roll may take several draws, as when one seeds a generator for the other. But only one counts.
fn require_one_die(keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let mut text_with = |changed: Option<usize>| -> RuleResult<String> {
        let mut deal = always(keys.good_word);
        if let Some(word) =
            changed.and_then(|draw| deal.rigged.get_mut(keys.draws_before_first_roll + draw))
        {
            *word = even_word(59);
        }
        Ok(keys.keep_rolling(games, deal, 4)?.text())
    };
    let usual = text_with(None)?;
    let mut dice = 0;
    for draw in 0..keys.draws_per_roll {
        dice += usize::from(text_with(Some(draw))? != usual);
    }
    if dice > 1 {
        return unsure(format!(
            "It rolls {dice} dice at a time, and the referee knows only the game with one."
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
    fn the_even_words_give_ten_of_each_face_by_size_and_by_remainder() {
        let by_size = |word: u32| (u64::from(word) * 6) >> 32;
        let by_remainder = |word: u32| u64::from(word / 2 % 6);
        for die in [by_size, by_remainder] {
            for face in 0..6 {
                let words = (0..EVEN_WORDS).map(even_word);
                assert_eq!(words.filter(|&word| die(word) == face).count(), 10);
            }
        }
    }

    #[test]
    fn a_one_is_known_however_it_is_told() {
        let others: [&[usize]; 5] = [&[2, 2], &[3, 3], &[4, 4], &[5, 5], &[6, 6]];
        for one in [&[1, 0][..], &[1, 0, 0], &[], &[0, 0]] {
            assert_eq!(
                faces(&[&[one][..], &others].concat()),
                Some(vec![1, 2, 3, 4, 5, 6])
            );
        }
    }

    #[test]
    fn a_die_from_0_to_5_is_read_as_such_and_silence_is_not_read() {
        let printed: [&[usize]; 6] = [&[7, 0], &[7, 1, 0], &[7, 2], &[7, 3], &[7, 4], &[7, 5]];
        assert_eq!(faces(&printed), Some(vec![0, 1, 2, 3, 4, 5]));
        assert_eq!(faces(&[&[], &[], &[0, 0]]), None);
    }
}
