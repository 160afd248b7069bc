//! A position of many heaps, kept as the number of heaps of each size.

use dashu_int::IBig;
use truel_core::lang::Statistic;

/// A position as its sizes, in ascending order, each with its number of copies. Empty heaps are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Census {
    pub sizes: Vec<(IBig, u64)>,
}

impl Census {
    pub fn of<H: Into<IBig>>(heaps: impl IntoIterator<Item = H>) -> Self {
        let mut census = Self::default();
        heaps.into_iter().for_each(|heap| census.add(heap.into(), 1));
        census
    }

    pub fn add(&mut self, size: IBig, copies: u64) {
        match self.sizes.binary_search_by(|(known, _)| known.cmp(&size)) {
            _ if size.is_zero() || copies == 0 => {}
            Ok(place) => self.sizes[place].1 += copies,
            Err(place) => self.sizes.insert(place, (size, copies)),
        }
    }

    /// The position after one heap, which it must have, is replaced by another.
    pub fn after(&self, from: &IBig, to: IBig) -> Self {
        let mut after = self.clone();
        after.sizes.iter_mut().filter(|(size, _)| size == from).for_each(|(_, copies)| *copies -= 1);
        after.sizes.retain(|(_, copies)| *copies > 0);
        after.add(to, 1);
        after
    }

    /// Each heap, in ascending order.
    pub fn heaps(&self) -> impl Iterator<Item = &IBig> {
        self.sizes.iter().flat_map(|(size, copies)| (0..*copies).map(move |_| size))
    }

    pub fn statistic(&self, statistic: Statistic) -> IBig {
        let size = |own: Option<&(IBig, u64)>| own.map_or(IBig::ZERO, |(size, _)| size.clone());
        match statistic {
            Statistic::Count => self.sizes.iter().map(|(_, copies)| IBig::from(*copies)).sum(),
            Statistic::Total => self.sizes.iter().map(|(size, copies)| size * IBig::from(*copies)).sum(),
            Statistic::Smallest => size(self.sizes.first()),
            Statistic::Largest => size(self.sizes.last()),
        }
    }

    /// The greatest size below the largest, or 0.
    pub fn second_largest(&self) -> IBig {
        self.sizes.iter().rev().nth(1).map_or(IBig::ZERO, |(size, _)| size.clone())
    }
}
