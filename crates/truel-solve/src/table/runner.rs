//! Fills runs of single cells in the commonest case: one layer, and only [plain](Along::is_plain) families along the row.
//!
//! This is [`Along::offer`] without the cases that such families lack. Each cell has to wait for the one before it, so
//! the speed is that of the chain from one score to the next, which is therefore kept short.

use super::along::Along;
use super::family::Extent;
use super::lanes::Lane;
use super::steady::Logged;

/// A ray's index among the families, and the line of the next column.
struct Ray {
    family: usize,
    line: usize,
}

pub(super) struct Runner<T> {
    /// A mask that allows the move to the cell just before, if that is a single move. Its score is still in a register.
    to_previous: T,
    /// How many columns back each other single move ends.
    single_moves: Vec<usize>,
    /// The index of a ray to every earlier cell of the row, as in Nim. Its least score stays in a register during a run.
    /// It includes the move to the cell just before, so it stands in for `to_previous`.
    to_all_earlier: Option<usize>,
    /// The other rays.
    rays: Vec<Ray>,
    /// A cell's score for each best score among its options, with "no move" last.
    scoring: Vec<T>,
}

impl<T: Lane> Runner<T> {
    /// `None` unless the table is of that kind. The families must stay in the row.
    pub fn new(families: &[Along<T>], layers: usize, scoring: &[T]) -> Option<Self> {
        if layers > 1 || !families.iter().all(Along::is_plain) {
            return None;
        }
        let mut runner = Self {
            to_previous: T::NONE,
            single_moves: Vec::new(),
            to_all_earlier: None,
            rays: Vec::new(),
            scoring: scoring.into(),
        };
        for (index, family) in families.iter().enumerate() {
            match (family.extent, family.columns_back) {
                (Extent::Single, 1) => runner.to_previous = T::ZERO,
                (Extent::Single, columns_back) => runner.single_moves.push(columns_back),
                (Extent::Ray, 1) if family.stride == 1 && runner.to_all_earlier.is_none() => {
                    runner.to_all_earlier = Some(index)
                }
                _ => runner.rays.push(Ray { family: index, line: 0 }),
            }
        }
        Some(runner)
    }

    /// Fills the scores from the column `start` on, one for each offer of the earlier rows, and logs them. All first
    /// moves must fit there, and it must not be the first column.
    pub fn fill(
        &mut self,
        families: &mut [Along<T>],
        scores: &mut [T],
        start: usize,
        across: &[T],
        log: &mut [Logged<T>],
    ) {
        // Without the code for rays there are registers enough to hold the previous score.
        let fill = match (!self.rays.is_empty(), self.to_all_earlier.is_some()) {
            (false, false) => Self::fill_with::<false, false>,
            (false, true) => Self::fill_with::<false, true>,
            (true, false) => Self::fill_with::<true, false>,
            (true, true) => Self::fill_with::<true, true>,
        };
        fill(self, families, scores, start, across, log);
    }

    #[inline(never)]
    fn fill_with<const RAYS: bool, const TO_ALL_EARLIER: bool>(
        &mut self,
        families: &mut [Along<T>],
        scores: &mut [T],
        start: usize,
        across: &[T],
        log: &mut [Logged<T>],
    ) {
        for ray in &mut self.rays {
            ray.line = families[ray.family].line_of(start);
        }
        let to_previous = self.to_previous;
        let single_moves = &self.single_moves[..];
        let rays = if RAYS { &mut self.rays[..] } else { &mut [] };
        let scoring = &self.scoring[..];
        let no_move = T::of(scoring.len() - 1);
        let mut previous = scores[start - 1];
        let mut nearest = self.to_all_earlier.map_or(T::NONE, |ray| families[ray].ray(0, start));
        for ((column, &across), logged) in (start..).zip(across).zip(log) {
            let mut farther = T::NONE;
            for &columns_back in single_moves {
                farther = farther.min(scores[column - columns_back]);
            }
            for ray in rays.iter_mut() {
                let family = &mut families[ray.family];
                farther = farther.min(family.extend_ray(ray.line, scores[column - family.columns_back]));
                ray.line = if ray.line + 1 == family.stride { 0 } else { ray.line + 1 };
            }
            // The previous score comes last, so that all else is worked out while it is awaited.
            nearest = if TO_ALL_EARLIER { nearest.min(previous) } else { previous | to_previous };
            previous = scoring[across.min(no_move).min(farther).min(nearest).into()];
            scores[column] = previous;
            let along = farther.min(nearest);
            *logged = Logged { along, best: along.min(across) };
        }
        if let Some(ray) = self.to_all_earlier {
            families[ray].extend_ray(0, nearest);
        }
    }
}
