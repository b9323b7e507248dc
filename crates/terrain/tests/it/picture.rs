use star_edit_chk::{IntoBytes, Location, LocationId, Point, Rect, Scenario, StringFormat, Tag, Tileset};
use star_edit_terrain::{Image, Layer, Picture, Terrain, Walker};

use crate::support::valley;

fn blank(width: u16, height: u16) -> Scenario<'static> {
    Scenario::blank(Tileset::JUNGLE, width, height).unwrap()
}

fn with_locations(locations: &[(&str, Rect)]) -> Scenario<'static> {
    let mut scenario = blank(128, 128);
    let names = [&b"Title"[..]].into_iter().chain(locations.iter().map(|(name, _)| name.as_bytes()));
    *scenario.section_mut(Tag::STR) = StringFormat::Narrow.build(&names.collect::<Vec<_>>()).unwrap();
    for (slot, &(_, bounds)) in locations.iter().enumerate() {
        let mut location = Location { name: (slot as u16 + 2).into(), ..Location::default() };
        location.set_bounds(bounds);
        scenario.section_mut(Tag::MRGN)[slot * 20..][..20].copy_from_slice(location.as_bytes());
    }
    scenario
}

fn render(scenario: &Scenario<'_>) -> Image {
    Picture::new(scenario, &Terrain::new(scenario)).render()
}

fn pixels(image: &Image) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(&image.png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height), (image.width, image.height));
    bytes.as_chunks().0.to_vec()
}

#[test]
fn a_picture_keeps_within_its_size_whatever_the_shape_of_the_map() {
    for (width, height, size) in [(256, 256, 1024), (256, 32, 400), (32, 256, 640)] {
        let scenario = blank(width, height);
        let image = Picture::new(&scenario, &Terrain::new(&scenario)).size(size).render();
        let longer = image.width.max(image.height);
        assert!(longer <= size && longer > size * 9 / 10, "{} x {}", image.width, image.height);
    }
}

#[test]
fn zooming_shows_the_ground_that_is_there() {
    let (scenario, terrain) = (blank(64, 64), valley());
    let middle = |x, y| {
        let image = Picture::new(&scenario, &terrain).size(400).region(Rect::new(x, y, x + 50, y + 50)).render();
        let row = (image.height / 2 * image.width + image.width / 2) as usize;
        pixels(&image)[row..row + 12].to_vec()
    };
    let (low, high, water, ramp, cut_off) =
        (middle(705, 705), middle(33, 33), middle(1121, 97), middle(161, 545), middle(1857, 993));
    assert!(high[0][1] > low[0][1] + 30, "higher is lighter");
    assert!(water[0][2] > water[0][0] + 60 && ramp[0][0] > ramp[0][2] + 90, "water is blue and ramps are amber");
    assert!(high.iter().all(|&pixel| pixel == high[0]) && cut_off.iter().any(|&pixel| pixel != cut_off[0]), "hatching");
}

#[test]
fn a_region_is_cut_to_the_map() {
    let scenario = blank(64, 64);
    let terrain = Terrain::new(&scenario);
    let shown = |region| Picture::new(&scenario, &terrain).size(400).region(region).render().region;
    assert_eq!(shown(Rect::new(-99, 1000, 500, 9000)), Rect::new(0, 1000, 500, 2048));
    assert_eq!(shown(Rect::new(5000, 0, 6000, 10)), terrain.bounds());
}

#[test]
fn layers_and_routes_show_in_their_colours() {
    let scenario = blank(64, 64);
    let terrain = Terrain::new(&scenario);
    let picture = Picture::new(&scenario, &terrain).size(400);
    let has = |picture: Picture<'_>, color| pixels(&picture.render()).contains(&color);
    let (red, pink) = ([0xF4, 0x20, 0x20], [0xFF, 0x5F, 0xA2]);
    assert!(has(picture.clone(), red) && !has(picture.clone().layer(Layer::Starts, false), red));
    let route = terrain.ground(Walker::default()).route(Point::new(100, 900), Point::new(900, 100)).unwrap();
    assert!(!has(picture.clone(), pink) && has(picture.route(route), pink));
}

#[test]
fn accents_are_drawn_and_other_scripts_fall_back_to_the_slot_number() {
    let at = |slot: i32| Rect::new(500, 500 * slot, 700, 500 * slot + 200);
    let names = ["Brücke", "Łódź à l’été", "База", "기지 2", "出口", "\x04Exit"];
    let locations: Vec<_> = names.into_iter().zip((1..).map(at)).collect();
    assert_eq!(render(&with_locations(&locations)).numbered, [LocationId(4), LocationId(5)]);
    let named = |name| render(&with_locations(&[(name, at(1))])).png;
    assert!(named("Brücke") != named("Brucke") && named("Brücke") == named("Brücke"));
}

#[test]
fn two_hundred_locations_all_get_a_label() {
    let names: Vec<String> = (0..200).map(|slot| format!("Wave spawn {slot}")).collect();
    let at = |slot: i32| {
        Rect::new(slot % 15 * 200 + 400, slot / 15 * 200 + 400, slot % 15 * 200 + 496, slot / 15 * 200 + 496)
    };
    let image = render(&with_locations(&names.iter().map(String::as_str).zip((0..).map(at)).collect::<Vec<_>>()));
    assert_eq!(image.unlabelled, []);
    assert!((1..200).contains(&image.numbered.len()), "some names have room, and some do not");
}

#[test]
fn locations_parked_on_one_box_share_a_label() {
    let image = render(&with_locations(&[("Spare", Rect::new(500, 500, 600, 600)); 9]));
    assert_eq!(image.unlabelled, (2..=9).map(LocationId).collect::<Vec<_>>());
}
