//! What the words of an offer say.

use crate::support::balance;
use headlong::balance::TextLine;

#[test]
fn words_follow_the_data() {
    let balance = balance(&[
        "weapons.arc_rifle.scaling={ ranged_damage: 90, armor: -5 }",
        r#"perks.momentum.actions=[(when: On(Crit), on: Other, only_if: [SpeedAbove(9), Chance(20)], clock: Weapon(2), damage: 7, effects: [Apply(status: "plague", seconds: 3)])]"#,
        "statuses.plague.stats={ damage_taken: 40 }",
    ]);
    let scalings: Vec<String> = balance.weapons.named("arc_rifle").unwrap().tiers[0].base_numbers.scalings().collect();
    assert_eq!(scalings, ["+90% Ranged Damage", "-5% Armor"]);
    let [TextLine(words, _)] = &balance.describe_traits(&balance.perks.named("momentum").unwrap().traits)[..] else {
        panic!()
    };
    assert_eq!(
        words,
        "On a crit, above 9 m/s, 20% of the time, with a foe within 8 m, at most once in 2 s: gives that foe Plague for 3 s (+40% Damage Taken), with 7 damage"
    );
}

#[test]
fn a_card_states_every_limit_and_only_the_harmless_are_called_so() {
    let balance = balance(&[
        "perks.thorns.actions=[(when: On(Kill), clock: Weapon(0.1), effects: [Heal(1)]), (when: On(Hit), aim: Ahead, effects: [Heal(2)])]",
    ]);
    let lines = balance.describe_traits(&balance.perks.named("thorns").unwrap().traits);
    assert_eq!(
        [&lines[0].0, &lines[1].0],
        ["On a kill, with a foe within 8 m, at most once in 0.1 s: heals 1", "On a hit: heals 2"]
    );
    let is_harmless =
        |id| balance.describe_enemy(balance.enemies.named(id).unwrap()).iter().any(|line| line.0.contains("Harmless"));
    assert_eq!(["tick", "fuse", "drummer"].map(is_harmless), [false, false, true]);
}
