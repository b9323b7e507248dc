//! Shops. Each human pays and gets the goods by itself, and all of them share the prices and the stock.

use star_edit_chk::{Player, UnitType};
use star_edit_triggers::{Comparison, Modifier};

use crate::logic::{Area, Check, Counter, CounterKind, Effect, Flag, FlagKind, Quantity};
use crate::lower::Lowerer;
use crate::lower::flags::CounterKey;
use crate::lower::routes::Event;
use crate::lower::steps::armed;
use crate::phrase::{Stock, forms};
use crate::plan::{PLACE_TILES, Shop, SideId};
use crate::source::Span;
use crate::wording::Phrase;

/// The offer is shown to whoever comes this many tiles near the pad.
const APPROACH_TILES: u32 = 2;

/// One human's dealings with one shop.
#[derive(Clone, Copy)]
struct Customer {
    human: Player,
    /// Both are cleared when the human walks away.
    has_bought: Flag,
    knows_offer: Flag,
}

impl Lowerer<'_> {
    pub(super) fn shop(&mut self, index: usize, gate: &[Check]) {
        let shop = &self.plan.shops[index];
        let span = shop.span;
        let label = format!("Shop {}", index + 1);
        let pad = self.place(shop.pad);
        self.warn_if_occupied(shop.pad, shop.users, span);
        let tiles = self.plan.names.places[shop.pad].size.unwrap_or(PLACE_TILES) + 2 * APPROACH_TILES;
        let approach = self.square(&format!("Near {label}"), self.stage.point(shop.pad), tiles, span);
        let counts_sales = shop.prices.len() > 1 || shop.stock.is_some();
        let sold = counts_sales.then(|| self.program.counter(CounterKind::Piece, format!("{label}: sold"), span));

        for human in self.plan.names.sides.players(SideId::PLAYER) {
            let customer = Customer {
                human,
                has_bought: self.program.flag(FlagKind::Generated, format!("{label}: {human} has bought"), span),
                knows_offer: self.program.flag(FlagKind::Generated, format!("{label}: {human} knows the offer"), span),
            };
            self.clear_when_empty(customer.has_bought, human, shop.users, pad, &label, span);
            self.clear_when_empty(customer.knows_offer, human, UnitType::MEN, approach, &label, span);
            for (level, &price) in shop.prices.iter().enumerate() {
                let checks = [gate, &is_at_level(shop, level, sold)].concat();
                self.purchase(index, customer, price, sold, &checks);
                let values = [("goods", shop.name.as_str()), ("price", &self.words.stock(price))];
                let offer = self.show(Phrase::ShopOffer, &values, span);
                self.tell(customer, approach, offer, &checks, &label, span);
            }
            if let Some((sold, stock)) = sold.zip(shop.stock) {
                let checks = [gate, &[Quantity::Counter(sold).at_least(stock)]].concat();
                let news = self.show(Phrase::ShopSoldOut, &[("goods", &shop.name)], span);
                self.tell(customer, approach, news, &checks, &label, span);
            }
        }
    }

    fn purchase(&mut self, index: usize, customer: Customer, price: Stock, sold: Option<Counter>, gate: &[Check]) {
        let shop = &self.plan.shops[index];
        let span = shop.span;
        let buyer = customer.human.into();
        let mut checks = [gate, &[Check::IsClear(customer.has_bought)]].concat();
        checks.extend(self.unfrozen());
        let mut effects = vec![Effect::Set(customer.has_bought)];
        for (amount, resource) in price.amounts() {
            checks.push(Quantity::Stock(buyer, resource).at_least(amount));
            effects.push(Effect::stock(buyer, Modifier::SUBTRACT, amount, resource));
        }
        if let Some(sold) = sold {
            effects.extend([Effect::Change(sold, Modifier::ADD, 1), Effect::Clear(customer.knows_offer)]);
        }
        if shop.has_scene {
            effects.push(Effect::Change(self.counter(CounterKey::Purchases(index)), Modifier::ADD, 1));
        }
        for squad in &shop.goods {
            let at = self.arrivals_at(shop.delivery, span);
            effects.extend(armed(Effect::Create { owner: buyer, unit: squad.unit, count: squad.count as u8, at }));
        }
        effects.push(self.show(
            Phrase::ShopBought,
            &[("goods", &shop.name), ("price", &self.words.stock(price))],
            span,
        ));

        let pad = self.place(shop.pad);
        for unit in forms(shop.users) {
            let checks = [checks.as_slice(), &[Quantity::UnitsAt(buyer, unit, pad).at_least(1)]].concat();
            let rule = self.program.rule(&format!("Shop {}: a sale", index + 1), span, checks, effects.clone());
            rule.repeating().run_by(customer.human).is_choice = true;
            self.events.entry(Event::Shop(index)).or_insert(rule.id);
        }
    }

    fn tell(&mut self, customer: Customer, approach: Area, news: Effect, gate: &[Check], label: &str, span: Span) {
        let is_near = Quantity::UnitsAt(customer.human.into(), UnitType::MEN, approach).at_least(1);
        let checks = [gate, &[Check::IsClear(customer.knows_offer), is_near]].concat();
        let rule = self.program.rule(label, span, checks, [Effect::Set(customer.knows_offer), news]);
        rule.repeating().plumbing().run_by(customer.human);
    }

    /// Adds the rule that clears a flag once a human has no such units in an area.
    pub(super) fn clear_when_empty(
        &mut self,
        flag: Flag,
        human: Player,
        unit: UnitType,
        at: Area,
        label: &str,
        span: Span,
    ) {
        let is_empty = forms(unit).into_iter().map(|unit| Quantity::UnitsAt(human.into(), unit, at).at_most(0));
        let checks = [Check::IsSet(flag)].into_iter().chain(is_empty);
        self.program.rule(label, span, checks, [Effect::Clear(flag)]).repeating().run_by(human).is_choice = true;
    }
}

/// The checks under which the price with this index is asked.
fn is_at_level(shop: &Shop, level: usize, sold: Option<Counter>) -> Vec<Check> {
    let Some(sold) = sold.map(Quantity::Counter) else { return Vec::new() };
    let first = level as u32;
    if level + 1 < shop.prices.len() {
        return vec![Check::Compare(sold, Comparison::EXACTLY, first)];
    }
    let has_reached = (first > 0).then(|| sold.at_least(first));
    has_reached.into_iter().chain(shop.stock.map(|stock| sold.at_most(stock - 1))).collect()
}
