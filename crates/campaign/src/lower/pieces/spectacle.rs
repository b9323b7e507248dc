//! Nukes, camera pans and music.

use star_edit_chk::{Point, TILE, UnitType};
use star_edit_triggers::{Comparison, Modifier};

use crate::logic::{Check, Counter, CounterKind, Effect, Quantity, Selection, Sound};
use crate::lower::Lowerer;
use crate::lower::areas::AreaKey;
use crate::lower::flags::CounterKey;
use crate::phrase::{Step, Time};
use crate::plan::{PlaceId, Role};
use crate::source::{Span, Text};
use crate::wording::Phrase;

/// The side of the square in which a real nuke does its full damage.
const BLAST_TILES: u32 = 8;
/// The game's own announcement, in the language that it is installed in.
const NUKE_WARNING: &str = "sound\\Terran\\Advisor\\TAdUpd04.wav";
/// So many Battlecruisers are created and killed at once, for the sight and sound of it.
const EXPLOSIONS: u8 = 3;

/// A pan moves the view in strides of this length, or longer ones if there would be too many. Each takes a location.
const STRIDE: u32 = 3 * TILE as u32;
const MAX_STRIDES: u32 = 10;

impl<'a> Lowerer<'a> {
    /// No trigger can arm a silo or create a missile, so this acts a strike out.
    pub(in crate::lower) fn nuke(&mut self, place: PlaceId, delay: Time, span: Span) -> Vec<Effect> {
        let sides = &self.plan.names.sides;
        let target = &self.plan.names.places[place];
        let tiles = target.size.unwrap_or(0).max(BLAST_TILES);
        let label = format!("Blast at {}", target.name);
        let blast = self.shared_square(AreaKey::Blast(place), &label, self.stage.point(place), tiles, span);
        let mut effects = Vec::new();
        if target.follows.is_some() {
            // With no such unit to be found, the blast is centred on the place as it is now, and stays there.
            let nobody = Selection::all(self.party(), UnitType::NUCLEAR_MISSILE, self.place(place));
            effects.push(Effect::Follow(blast, nobody));
        }
        effects.extend([
            self.show(Phrase::NukeWarning, &[], span),
            Effect::Play(Sound { path: self.program.verbatim(NUKE_WARNING, span), ms: 0 }),
            Effect::Ping(blast),
            Effect::Wait(delay.ms),
        ]);
        let owner = self.group(self.any_computer());
        effects.push(Effect::Create { owner, unit: UnitType::TERRAN_BATTLECRUISER, count: EXPLOSIONS, at: blast });
        // A captive who is killed by a trigger would count as rescued.
        for side in sides.playing().filter(|&side| sides[side].role != Role::Captive) {
            for class in [UnitType::MEN, UnitType::BUILDINGS] {
                effects.push(Effect::Kill(Selection::all(self.group(side), class, blast)));
            }
        }
        effects
    }

    pub(in crate::lower) fn pan(&mut self, from: PlaceId, to: PlaceId, time: Time, span: Span) -> Vec<Effect> {
        let start = self.stage.point(from);
        let end = self.stage.point(to);
        let strides = (start.distance(end) / STRIDE).clamp(1, MAX_STRIDES);
        let pause = Effect::Wait(time.ms / strides);
        let mut effects = vec![Effect::Camera(self.place(from)), pause];
        for stride in 1..strides {
            let between = |from: i32, to: i32| from + (to - from) * stride as i32 / strides as i32;
            let at = Point::new(between(start.x, end.x), between(start.y, end.y));
            let view = self.shared_square(AreaKey::View(at), &format!("View of {}, {}", at.x, at.y), at, 1, span);
            effects.extend([Effect::Camera(view), pause]);
        }
        effects.push(Effect::Camera(self.place(to)));
        // Each of the short waits brings a trigger cycle early.
        self.program.insist_on_true_time();
        effects
    }

    /// The files that `music` steps name, each once. A track's number is its index plus 1.
    fn tracks(&self) -> Vec<&'a Text> {
        let mut tracks: Vec<&Text> = Vec::new();
        for step in self.plan.steps() {
            if let Step::Music(Some(file)) = &step.value
                && tracks.iter().all(|known| known.value != file.value)
            {
                tracks.push(file);
            }
        }
        tracks
    }

    pub(in crate::lower) fn choose_music(&mut self, file: Option<&Text>) -> Effect {
        let index = self.tracks().iter().position(|track| file.is_some_and(|file| file.value == track.value));
        Effect::Change(self.counter(CounterKey::Music), Modifier::SET_TO, index.map_or(0, |index| index as u32 + 1))
    }

    /// The game can neither loop a sound nor stop one, so the chosen track is started whenever the last has ended.
    pub(in crate::lower) fn music(&mut self) {
        let tracks = self.tracks();
        let Some(span) = tracks.first().map(|first| first.span) else { return };
        let chosen = self.counter(CounterKey::Music);
        let sounding = self.program.counter(CounterKind::Piece, "Music: track that sounds", span);
        let timer = self.program.timer("Music: time played", span);
        let is = |counter: Counter, track: u32| Check::Compare(Quantity::Counter(counter), Comparison::EXACTLY, track);
        self.program.insist_on_true_time();
        let is_sounding = Quantity::Counter(sounding).at_least(1);
        self.program.rule("Music plays", span, [is_sounding], [Effect::Tick(timer)]).repeating().plumbing();
        for (track, file) in (1..).zip(tracks) {
            let sound = self.sound(self.input.voices.get(file), file.span);
            let has_ended = [is(sounding, track), Quantity::Ticks(timer).at_least(Time::real(sound.ms).cycles() + 1)];
            let silence = Effect::Change(sounding, Modifier::SET_TO, 0);
            self.program.rule("Music ends", file.span, has_ended, [silence]).repeating().plumbing();
            let start = [Effect::Change(sounding, Modifier::SET_TO, track), Effect::Reset(timer), Effect::Play(sound)];
            self.program
                .rule("Music begins", file.span, [is(chosen, track), is(sounding, 0)], start)
                .repeating()
                .plumbing();
        }
    }
}
