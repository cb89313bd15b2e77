(* A run in float64 that meets the hypotheses of boost_bound_float64. *)
Require Import Drift64 Boost64 Boost Wiring64.

Lemma sixty_fourths n x : (Z.abs n < 2 ^ 53)%Z -> x = IZR n / 64 -> nearest x = x.
Proof.
  intros Hn ->; apply nearest_of_float, generic_format_FLT; now exists (Float radix2 n (-6)).
Qed.

Lemma nearest_between low high x :
  (Z.abs low < 2 ^ 53)%Z -> (Z.abs high < 2 ^ 53)%Z -> IZR low / 64 <= x <= IZR high / 64 ->
  IZR low / 64 <= nearest x <= IZR high / 64.
Proof.
  intros Hlow Hhigh [Low%nearest_le High%nearest_le].
  rewrite (sixty_fourths low (_ / 64)) in Low by easy.
  now rewrite (sixty_fourths high (_ / 64)) in High.
Qed.

(* Four rows of weight 1, of which the first is missed. *)
Definition first_differs : labels := fun i => if i =? 0 then 1%nat else O.

Lemma the_rounded_error :
  weighted_error64 left_to_right 4 (fun _ => 1) first_differs (fun _ => O) = 1 / 4.
Proof.
  unfold weighted_error64; simpl; rewrite Rmult_0_r, Rmult_1_r, nearest_0, !Rplus_0_r.
  rewrite !(sixty_fourths 64 1), (sixty_fourths 128 (1 + 1)), (sixty_fourths 192 (1 + 1 + 1)),
    (sixty_fourths 256 (1 + 1 + 1 + 1)), (sixty_fourths 16); easy || lra.
Qed.

Lemma the_rounded_run :
  let w (_ : nat) := 1 in
  let y_hat (_ : nat) := O in
  exists alpha, 0 <= alpha <= 2 /\ is_float64 alpha /\
    boost64 exp ln left_to_right 4 2 first_differs w 1 1 Samme (fun _ _ => y_hat) (fun _ => false) =
    [Round.make y_hat y_hat (1 / 4) (Finite alpha) w
      (normalize64 left_to_right 4 (update_weights64 exp 4 w first_differs y_hat alpha))].
Proof.
  cbv zeta; unfold boost64, until_stop64; cbn [adaboost variant_named samme Variant.k Nat.max].
  unfold with_answers, guarded, step64; rewrite the_rounded_error; cbv zeta; change (INR 2) with 2.
  destruct (equal_spec (1 / 4) 0), (equal_spec (1 / 4) 1); try lra; cbn [for_each Round.r].
  set (alpha := nearest (predictor_weight64 _ _ _ + _)); exists alpha; split; [|split].
  - unfold alpha, predictor_weight64; rewrite (sixty_fourths 48 (1 - 1 / 4)) by (easy || lra).
    replace (2 - 1) with 1 by ring; replace (_ / (1 / 4)) with 3 by field.
    rewrite (sixty_fourths 64 1), (sixty_fourths 192 3), ln_1, Rmult_0_r, nearest_0, Rplus_0_r,
      (nearest_of_float (nearest _)) by (apply nearest_is_float || easy || lra).
    assert (0 < ln 3) by (rewrite <- ln_1; apply ln_increasing; lra).
    pose proof (exp_ineq1_le (ln 3)) as Small; rewrite exp_ln in Small by lra.
    pose proof (nearest_between 0 128 (1 * ln 3) eq_refl eq_refl); lra.
  - apply nearest_is_float.
  - rewrite (sixty_fourths 32 (1 / 2)), (sixty_fourths 32 (1 - 1 / 2)) by (easy || lra).
    replace (isclose64 _ _ _) with false; [now rewrite andb_false_r|].
    pose proof tolerance_is_small.
    unfold isclose64; rewrite larger_is, Rabs_left, !Rabs_pos_eq, Rmax_right by lra.
    rewrite (sixty_fourths 16 (- _)) by (easy || lra); set (slack := TOLERANCE * _).
    pose proof (nearest_between 0 1 slack eq_refl eq_refl ltac:(unfold slack; lra)).
    destruct (at_most_spec (- (1 / 4 - (1 - 1 / 2))) (nearest slack)); [lra|easy].
Qed.

Lemma the_next_weights_are_normal alpha i :
  let updated := update_weights64 exp 4 (fun _ => 1) first_differs (fun _ => O) alpha in
  1 <= exp alpha <= 9 -> 1 / 64 <= normalize64 left_to_right 4 updated i.
Proof.
  intros updated Factor.
  assert (Rows : forall i, 64 / 64 <= updated i <= 576 / 64).
  { intros l; apply nearest_between; [easy..|destruct (_ =? _); lra]. }
  assert (Total : 64 / 64 <= left_to_right 4 updated <= 2304 / 64).
  { pose proof (Rows 0%nat); pose proof (Rows 1%nat).
    pose proof (Rows 2%nat); pose proof (Rows 3%nat).
    pose proof (nearest_between 64 1152 (updated 0%nat + updated 1%nat) eq_refl eq_refl ltac:(lra)).
    pose proof (nearest_between 64 1728 (left_to_right 2 updated + updated 2%nat) eq_refl eq_refl).
    apply nearest_between; simpl in *; easy || lra. }
  apply (nearest_between 1 576); [easy..|]; specialize (Rows i); clearbody updated.
  pose proof (times_inverse (updated i) (left_to_right 4 updated) ltac:(lra)); split; nra.
Qed.

Example boost_bound_float64_is_not_vacuous :
  exists exp64 log64 sum64 add64 d m K y w rounds eta variant learn guard,
    let kept := boost64 exp64 log64 sum64 m K y w rounds eta variant learn guard in
    accurate_exp exp64 /\ accurate_log log64 /\
    sums_in_some_order m d sum64 /\ adds_in_some_order sum64 /\ adds_in_some_order add64 /\
    are_float_weights m w /\ 0 < eta /\
    among m K y /\ answers_among m K learn /\
    map error kept = [1 / 4] /\ INR d <= 1e12 /\ INR K <= 1000 /\
    Forall (is_in_range m y) kept /\ normal (exp (log_bound64 exp64 log64 add64 kept)).
Proof.
  exists exp, ln, left_to_right, left_to_right, 3%nat, 4%nat, 2%nat, first_differs, (fun _ => 1),
    1%nat, 1, Samme, (fun _ _ _ => O), (fun _ => false).
  destruct the_rounded_run as (alpha & Halpha & Float & ->); cbv zeta; pose proof u_value.
  assert (Exp : accurate_exp exp)
    by (intros x _; pose proof (exp_pos x); rewrite u_value; apply Rabs_le; lra).
  assert (Large : forall x, 1 / 64 <= x -> normal x)
    by (unfold normal; pose proof smallest_normal; intros; lra).
  assert (Half : 1 <= exp (alpha / 2) <= 3).
  { rewrite <- exp_0 at 1; split; [|eapply Rle_trans, exp_le_3]; apply exp_le; lra. }
  destruct (exp_halves alpha) as [Square Inverse].
  assert (Whole : 1 <= exp alpha <= 9) by (rewrite Square; clear - Half; nra).
  assert (/ 3 <= exp (- alpha / 2)) by (rewrite Inverse; apply Rinv_le_contravar; lra).
  clear Square Inverse; split; [exact Exp|split].
  { intros x _; pose proof (Rabs_pos (ln x)); rewrite u_value; apply Rabs_le; lra. }
  do 3 (split; [try intros n; apply left_to_right_is_an_order|]).
  split; [repeat split; [intros i _|simpl|intros i _; now apply whole_number_is_float]; lra|].
  split; [lra|split; [intros [|i] _; cbn; lia|split; [intros t v i _; lia|split; [easy|]]]].
  do 2 (split; [simpl; lra|]); split.
  - constructor; [|easy]; repeat split; apply Large; cbn [error Round.r Round.weights]; try lra.
    + unfold weighted_error; simpl; lra.
    + unfold update_weights; destruct (_ =? _); lra.
    + now apply the_next_weights_are_normal.
  - assert (Z : within (9 * u) (z64 exp (1 / 4) alpha) (z (1 / 4) alpha)).
    { apply z64_error; trivial; try apply Large; try lra.
      rewrite <- (sixty_fourths 16 (1 / 4)) by (easy || lra); apply nearest_is_float. }
    apply within_half in Z; unfold z in *; try lra.
    change (normal (exp (ln (z64 exp (1 / 4) alpha)))); rewrite exp_ln by lra; apply Large; lra.
Qed.
