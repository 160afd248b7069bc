//! Players and sets of players.

use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::setting::Setting;
use crate::base::words::joined;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;
use std::fmt;

/// One seat at the table. It is shown, and serialised, as its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u16);

impl Player {
    /// The player with this number, counted from 1.
    pub fn new(number: usize) -> Result<Self> {
        if number == 0 {
            refuse!("there is no player 0: players are numbered from 1");
        }
        limits::PLAYERS.check(number)?;
        Ok(Self::at(number - 1))
    }

    /// The player's number, counted from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The player with this number, who must be one of so many `players`.
    pub fn among(number: usize, players: usize) -> Result<Self> {
        if number > players {
            refuse!([
                format!("there is no player {number} in a game of {players} players; "),
                Setting::Players,
                " sets their number"
            ]);
        }
        Self::new(number)
    }

    /// The player with this index, counted from 0.
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }

    /// Every player of a game, in the order of play.
    pub fn all(players: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..players).map(Self::at)
    }

    /// The movers who must be looked at one by one: every player if their seats differ, or else the first for all.
    pub fn representatives(players: usize, seats_differ: bool) -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::all(if seats_differ { players } else { 1 })
    }

    /// The player's index, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The player `offset` seats later, for an offset of at most `players`.
    #[inline]
    pub fn plus(self, offset: usize, players: usize) -> Self {
        let index = self.index() + offset;
        Self::at(if index >= players { index - players } else { index })
    }

    /// The player in the next seat.
    #[inline]
    pub fn next(self, players: usize) -> Self {
        self.plus(1, players)
    }

    /// The player in the seat before.
    pub fn previous(self, players: usize) -> Self {
        self.plus(players - 1, players)
    }

    /// How many seats this player sits after `origin`.
    #[inline]
    pub fn offset_from(self, origin: Self, players: usize) -> usize {
        self.plus(players - origin.index(), players).index()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

/// A set of players, in ascending order. It is shown as `{1,3}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerSet(SmallVec<[Player; 8]>);

impl PlayerSet {
    /// Whether the player is a member.
    pub fn contains(&self, player: Player) -> bool {
        self.0.binary_search(&player).is_ok()
    }

    /// The members, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Player> + Clone + '_ {
        self.0.iter().copied()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The set with one member.
    pub fn single(player: Player) -> Self {
        Self(SmallVec::from_slice(&[player]))
    }

    /// The set of the players with these numbers, who must be among so many `players`.
    pub fn among(numbers: &[usize], players: usize) -> Result<Self> {
        numbers.iter().map(|&number| Player::among(number, players)).collect()
    }

    /// The member, if there is exactly one.
    pub fn only(&self) -> Option<Player> {
        if let [member] = self.0[..] { Some(member) } else { None }
    }

    /// Adds a member.
    pub fn insert(&mut self, player: Player) {
        if let Err(place) = self.0.binary_search(&player) {
            self.0.insert(place, player);
        }
    }

    /// The number of the highest member, or 0 if there is none.
    pub fn highest_number(&self) -> usize {
        self.0.last().map_or(0, |player| player.number())
    }

    /// The members' numbers, in ascending order.
    pub fn numbers(&self) -> Vec<usize> {
        self.iter().map(Player::number).collect()
    }
}

impl FromIterator<Player> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        let mut members: SmallVec<[Player; 8]> = players.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        Self(members)
    }
}

impl fmt::Display for PlayerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", joined(self.iter(), ","))
    }
}

impl Serialize for PlayerSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
