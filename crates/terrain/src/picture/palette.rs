//! The colours. Terrain is muted and tinted by tileset, so that what stands on it can be bright.

use star_edit_chk::{Player, Scenario, Tileset};

use super::canvas::{Rgb, mix};

const fn hex(rgb: u32) -> Rgb {
    [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]
}

pub(super) const PAPER: Rgb = hex(0x14171d);
pub(super) const INK: Rgb = hex(0x0b0d11);
pub(super) const TEXT: Rgb = hex(0xe9ecf1);
pub(super) const FAINT_TEXT: Rgb = hex(0xa3acba);
pub(super) const WHITE: Rgb = hex(0xffffff);
pub(super) const RAMP: Rgb = hex(0xe3a347);
pub(super) const VOID: Rgb = hex(0x07080f);
pub(super) const UNKNOWN: Rgb = hex(0xb3289c);
pub(super) const MINERALS: Rgb = hex(0x62e0ff);
pub(super) const GAS: Rgb = hex(0x49f06e);
pub(super) const NEUTRAL: Rgb = hex(0xb9bec7);
/// Neighbouring slots differ, so that a label can be told to its box in a crowd.
pub(super) const LOCATIONS: [Rgb; 5] = [hex(0xfff176), hex(0xffffff), hex(0xffb3e6), hex(0xa5f3ec), hex(0xffc49b)];
pub(super) const ROUTES: [Rgb; 4] = [hex(0xff5fa2), hex(0xd6ff5f), hex(0xc9a2ff), hex(0xffffff)];

/// The game's twelve colours in their order, lifted where they would sink into the ground.
const PLAYERS: [u32; 12] = [
    0xf42020, 0x2a6bff, 0x2cc9a4, 0xa550c0, 0xf88c14, 0x8f4a22, 0xf0f4f0, 0xfcfc38, 0x12a012, 0xfcfc9c, 0xecc4b0,
    0x5a84e8,
];

pub(super) fn player(scenario: &Scenario<'_>, player: Player) -> Rgb {
    let stock = || PLAYERS.get(usize::from(scenario.color(player).0)).or(PLAYERS.get(player.index())).copied().map(hex);
    if player >= Player::PLAYER_12 { NEUTRAL } else { scenario.custom_color(player).or_else(stock).unwrap_or(NEUTRAL) }
}

#[derive(Clone, Copy)]
pub(super) struct Palette {
    /// For ground of no known terrain, from low to high.
    pub(super) levels: [Rgb; 3],
    grounds: &'static [(&'static str, u32)],
    pub(super) blocked: Rgb,
    pub(super) liquid: Rgb,
    pub(super) liquid_name: &'static str,
}

impl Palette {
    pub(super) fn of(tileset: Tileset) -> Palette {
        let (levels, blocked, liquid, liquid_name) = match tileset {
            Tileset::BADLANDS => ([0x7d7058, 0xb0a17e, 0xdfd3b0], 0x33291f, 0x274f6e, "water"),
            Tileset::SPACE_PLATFORM | Tileset::INSTALLATION => {
                ([0x59636f, 0x8a95a1, 0xc3cbd3], 0x272c35, 0x27507a, "water")
            }
            Tileset::ASHWORLD => ([0x6d6663, 0xa39a93, 0xd6cec6], 0x262021, 0xa8330f, "magma"),
            Tileset::DESERT => ([0x937a58, 0xc4ab80, 0xeadbb6], 0x40281a, 0x1c1d33, "tar"),
            Tileset::ICE => ([0x7f929c, 0xb3c3ca, 0xe6eef1], 0x2b343c, 0x27507a, "water"),
            Tileset::TWILIGHT => ([0x6c6680, 0x9e97b2, 0xd2cce0], 0x211e30, 0x173a70, "water"),
            _ => ([0x857558, 0xb0a17e, 0xd8d6c2], 0x2b261c, 0x21506b, "water"),
        };
        let grounds = super::ground_colors::of(tileset);
        Palette { levels: levels.map(hex), grounds, blocked: hex(blocked), liquid: hex(liquid), liquid_name }
    }

    /// The colour of a plain terrain, or of the blend between two.
    pub(super) fn ground(self, name: &str) -> Option<Rgb> {
        match name.split_once(" / ") {
            Some((outer, inner)) => Some(mix(self.ground(outer)?, self.ground(inner)?, 0.5)),
            None => self.grounds.iter().find(|(known, _)| *known == name).map(|&(_, color)| hex(color)),
        }
    }

    pub(super) fn unbuildable(color: Rgb) -> Rgb {
        mix(color, INK, 0.13)
    }

    /// The colour of one pixel of hatched ground, which is also dimmed so that the ground in play stands out.
    pub(super) fn hatched(color: Rgb, x: i32, y: i32) -> Rgb {
        mix(color, INK, if (x + y) % 6 == 0 { 0.55 } else { 0.14 })
    }
}
