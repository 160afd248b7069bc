//! Kayles for any number of players: knock down one pin, or two that stand side by side.

use truel::{Budget, Notation, Options, Player, Result, Ruleset};

struct Kayles;

impl Ruleset for Kayles {
    /// One bit for each pin that stands.
    type Position = u32;
    /// The pins that fall.
    type Move = u32;

    fn moves(&self, pins: &u32, _: Player) -> Result<Vec<u32>> {
        Ok((0..31).flat_map(|pin| [1 << pin, 3 << pin]).filter(|&fall| pins & fall == fall).collect())
    }

    fn play(&self, pins: &u32, _: Player, fall: &u32) -> u32 {
        pins ^ fall
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl Notation for Kayles {
    fn move_name(&self, fall: &u32) -> String {
        format!("{} at {}", fall.count_ones(), fall.trailing_zeros())
    }

    fn position_name(&self, pins: &u32, _: &[u32]) -> String {
        format!("{pins:b}")
    }
}

fn main() -> Result<()> {
    let mut options = Options::default();
    (options.players, options.ending) = (Some(2), Some(truel::Ending::Normal));
    let solution = truel::custom::solve("kayles", &Kayles, 0b111_1111, &options, &Budget::default())?;
    println!("{solution}");
    // With two players the first wins any row, by splitting it in the middle.
    assert_eq!(solution.valuation.winner, Some(1));

    options.players = Some(3);
    println!("{}", truel::custom::classify("kayles", &Kayles, 0b111_1111, &options, &Budget::default())?);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
