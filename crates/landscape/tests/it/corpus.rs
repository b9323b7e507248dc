//! Real maps: that their tiles are those which their `ISOM` calls for, and that painting on them leaves no fault.

use std::path::PathBuf;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use star_edit_chk::{Scenario, Tag};
use star_edit_landscape::{Brush, Canvas, PaintError, Shape};
use star_edit_mpq::{Archive, SCENARIO};

use crate::faults::first_fault;
use crate::painting::any_shape;
use crate::support::{at, config, keep_for_checkers, written};

/// The maps that were made with brushes alone.
const INTACT: [&str; 15] = [
    "chk/campaign-terran-01.chk",
    "chk/campaign-terran-02.chk",
    "chk/campaign-terran-03.chk",
    "chk/campaign-terran-04.chk",
    "chk/campaign-terran-05.chk",
    "maps/zergling-round-up.scm",
    "maps/blood-bath.scm",
    "maps/control-2-korean.scx",
    "maps/micro-installation.scx",
    "maps/ashrigo.scm",
    "maps/lost-temple.scm",
    "maps/big-game-hunters.scm",
    "maps/richchk-example.scx",
    "maps/mercenaries-2-plus.scx",
    "maps/twilight-struggle.scx",
];

fn scenario(file: &str) -> Scenario<'static> {
    let folder = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the corpus folder"));
    let bytes = std::fs::read(folder.join(file)).unwrap();
    if file.ends_with(".chk") {
        return Scenario::parse(bytes);
    }
    Scenario::parse(Archive::open(&bytes).unwrap().read(SCENARIO, 1 << 26).unwrap())
}

/// Floods the whole map, which is refused if `ISOM` fails to give the group of any tile.
fn flood(scenario: &Scenario<'_>) -> Result<(), PaintError> {
    let brush = Brush::all(scenario.tileset()).next().unwrap();
    Canvas::new(scenario).paint(brush, &Shape::Box(scenario.bounds())).map(drop)
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn isom_gives_the_tiles_of_intact_maps_and_not_of_others() {
    for file in INTACT.into_iter().chain(["maps/defend-the-probe.scx"]) {
        assert_eq!(flood(&scenario(file)), Ok(()), "{file}");
    }
    for file in ["endwar-ally", "protected-3", "gaias-tragedy-rpg", "eclipse", "tres-pass"] {
        assert!(matches!(flood(&scenario(&format!("maps/{file}.scx"))), Err(PaintError::StaleIsom(_))), "{file}");
    }
    assert!(flood(&scenario("maps/fighting-spirit.scx")).is_err());
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn painting_on_intact_maps_leaves_no_fault() {
    let mut runner = TestRunner::new(config(1));
    for file in INTACT {
        let scenario = scenario(file);
        let (width, height) = scenario.dimensions();
        let mut canvas = Canvas::new(&scenario);
        for brush in Brush::all(scenario.tileset()).cycle().take(30) {
            let shape = any_shape(width.min(height).into()).new_tree(&mut runner).unwrap().current();
            let result = canvas.paint(brush, &shape);
            assert!(matches!(result, Ok(_) | Err(PaintError::OffMap)), "{file}: {result:?}");
        }
        canvas.decorate(&Shape::Box(scenario.bounds()), 50).unwrap();
        let painted = written(&canvas, &scenario);
        assert_eq!(first_fault(&painted), Ok(()), "{file}");
        keep_for_checkers(&file.replace('/', "-"), &painted);
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn lost_temples_ramps_are_cut_again_where_its_author_put_them() {
    let original = scenario("maps/lost-temple.scm");
    let mut bare = original.clone();
    *bare.section_mut(Tag::MTXM) = original.section(Tag::TILE).unwrap().to_vec();
    bare.section_mut(Tag::DD2).clear();
    let mut canvas = Canvas::new(&bare).classic(true);
    for (column, row) in [(8, 63), (110, 52), (78, 17), (56, 108)] {
        canvas.ramp(at(column + 3, row + 3), None).unwrap();
    }
    let records = |scenario: &Scenario<'_>| -> Vec<_> {
        scenario.doodads().iter().map(|record| (record.id.get(), record.x.get(), record.y.get())).collect()
    };
    let cut = records(&written(&canvas, &bare));
    assert_eq!(cut[0], (12, 352, 2112));
    assert!(cut.iter().all(|record| records(&original).contains(record)), "{cut:?}");
}
