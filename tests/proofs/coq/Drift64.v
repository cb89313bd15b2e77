(* What rounding does to one round's part in the bound. The round's alpha is taken as computed, so
   its own error does not count. Only its sign does. *)
Require Export Sums64 PyFloat64 Progress PythonFacts Tolerance.
Require Import Round64.

Lemma z_is_near_one r alpha : 0 <= r <= 1 -> within (Rabs alpha / 2) (z r alpha) 1.
Proof.
  intros Hr; pose proof (Rabs_le_inv alpha _ (Rle_refl _)).
  assert (Halves : forall a, a = alpha \/ a = - alpha ->
    exp (- (Rabs alpha / 2)) <= exp (a / 2) <= exp (Rabs alpha / 2))
    by (intros; split; apply exp_le; lra).
  destruct (Halves alpha), (Halves (- alpha)); auto; clear Halves; unfold within, z; split; nra.
Qed.

(* Z at the true error, against Z at the computed one. *)
Lemma z_at_a_nearby_error e r64 r alpha :
  within e r64 r -> 0 <= r -> 0 < r64 < 1 -> 0 <= e ->
  z r alpha <= exp (e / (1 - r64)) * z r64 alpha.
Proof.
  intros [Low High] Sign Hr He; set (t := e / (1 - r64)).
  pose proof (times_inverse e (1 - r64) ltac:(lra)) as Ht; fold t in Ht.
  destruct (exp_facts e) as (Up & Down & Inverse & _ & Tangent).
  assert (Missed : r <= exp t * r64).
  { apply (Rmult_le_compat_l (exp e)) in Low; [|lra]; rewrite <- Rmult_assoc, Inverse in Low.
    assert (exp e <= exp t) by (apply exp_le; clear - Ht Hr He; nra); nra. }
  assert (Others : 1 - r <= exp t * (1 - r64)).
  { apply (Rmult_le_compat_l (exp (- e))) in High; [|lra].
    rewrite <- Rmult_assoc, (Rmult_comm _ (exp e)), Inverse in High.
    assert (r64 - e <= r) by (clear - High Tangent Hr He; nra).
    pose proof (Rmult_le_compat_r (1 - r64) _ _ ltac:(lra) (exp_ineq1_le t)); lra. }
  apply (Rmult_le_compat_r (exp (alpha / 2))) in Missed; [|left; apply exp_pos].
  apply (Rmult_le_compat_r (exp (- alpha / 2))) in Others; [|left; apply exp_pos].
  unfold z; lra.
Qed.

Section Functions.
  Variables (exp64 log64 : R -> R) (sum64 : nat -> weights -> R) (m d : nat).
  Hypotheses (Hexp : accurate_exp exp64) (Hlog : accurate_log log64).
  Hypothesis Hsum : sums_in_some_order m d sum64.

  Lemma term_of_z_error share64 share alpha :
    within u share64 share -> 0 <= share <= 1 -> is_float64 alpha ->
    normal (share * exp (alpha / 2)) ->
    within (8 * u) (nearest (share64 * exp64 (nearest (alpha / 2)))) (share * exp (alpha / 2)).
  Proof.
    unfold normal; intros Near Share Float Normal; pose proof u_value.
    pose proof (exp_pos (alpha / 2)).
    replace (8 * u) with (u + (u + 5 * u) + u) by ring.
    apply within_nearest; [apply within_times|lra|now right]; try easy; [|lra].
    apply exp64_error; [exact Hexp|now apply halving_error|lra|right; nra].
  Qed.

  Lemma z64_error r alpha :
    is_float64 r -> is_float64 alpha -> 0 < r < 1 ->
    normal ((1 - r) * exp (- alpha / 2)) -> normal (r * exp (alpha / 2)) ->
    within (9 * u) (z64 exp64 r alpha) (z r alpha).
  Proof.
    intros Fr Falpha Hr Others Missed; pose proof u_value; pose proof smallest_normal.
    eapply (term_of_z_error (nearest (1 - r))) in Others as First;
      [|apply rounded_addition; [now apply whole_number_is_float|now apply generic_format_opp|lra]
      |lra|now apply generic_format_opp].
    eapply (term_of_z_error r) in Missed as Second;
      [|apply (within_more 0); [apply within_exactly|lra..]|lra|easy].
    replace (9 * u) with (8 * u + u) by ring; unfold normal in *.
    apply within_nearest; [unfold within, z in *; lra|lra|right; unfold z; lra].
  Qed.

  Lemma log_of_z_error computed r alpha :
    within (9 * u) computed (z r alpha) -> 0 < r < 1 ->
    ln (z r alpha) <= log64 computed + u * (2 * Rabs alpha + 10) /\
    Rabs (log64 computed) <= Rabs alpha + 10 * u.
  Proof.
    intros Near Hr.
    apply within_log in Near as [Positive Near%Rabs_le_inv]; [|apply z_positive; lra].
    destruct (within_log _ _ _ (z_is_near_one r alpha ltac:(lra)) Rlt_0_1) as [_ Size%Rabs_le_inv].
    rewrite ln_1 in Size; pose proof (Hlog _ Positive) as Log%Rabs_le_inv.
    assert (Rabs (ln computed) <= Rabs alpha / 2 + 9 * u) by (apply Rabs_le; lra).
    split; [|apply Rabs_le]; rewrite u_value in *; lra.
  Qed.

  (* The error of the sum by which the weights are divided is common to all rows, and so is free. *)
  Lemma next_weights_are_in_proportion w y y_hat alpha :
    let updated := update_weights m w y y_hat alpha in
    let next := normalize64 sum64 m (update_weights64 exp64 m w y y_hat alpha) in
    are_weights m w -> normal (exp alpha) ->
    every_row m (fun i => 0 < w i -> normal (updated i) /\ normal (next i)) ->
    exists c, 0 < c /\
      every_row m (fun i => 0 <= updated i /\ within (7 * u) (next i) (c * updated i)).
  Proof.
    intros updated next [Signs Total] Factor Normal; pose proof u_value; pose proof smallest_normal.
    set (updated64 := update_weights64 exp64 m w y y_hat alpha) in *.
    assert (Cases : every_row m (fun i => updated i = 0 \/ normal (updated i) /\ normal (next i))).
    { intros i Hi; destruct (Signs i Hi) as [|Zero]; [auto|left].
      unfold updated, update_weights; rewrite <- Zero; ring. }
    assert (Rows : every_row m (fun i =>
      is_float64 (updated64 i) /\ 0 <= updated i /\ within (0 + 6 * u) (updated64 i) (updated i))).
    { intros i Hi; specialize (Cases i Hi); unfold normal in *; cbv beta in Cases.
      split; [apply nearest_is_float|split; [lra|]].
      apply update_weights64_error; unfold no_underflow; fold updated; auto; try lra.
      rewrite Rminus_diag_eq, Rabs_R0; lra. }
    destruct (within_log _ _ _ (sum64_error _ _ _ _ _ _ Hsum Rows)) as [Positive _];
      [now apply updated_total_positive|].
    exists (/ sum64 m updated64); apply Rinv_0_lt_compat in Positive as Scale.
    split; [exact Scale|]; intros i Hi; destruct (Rows i Hi) as (_ & Sign & Near); split; [easy|].
    replace (7 * u) with (0 + 6 * u + u) by ring.
    apply within_chain with (updated64 i / sum64 m updated64).
    - destruct Near as [Low High]; apply (Rmult_le_compat_l _ _ _ (Rlt_le _ _ Scale)) in Low, High.
      unfold within, Rdiv; lra.
    - destruct (Cases i Hi) as [Zero|[_ Next]]; [|now apply rounded_to_normal].
      unfold next, normalize64.
      replace (updated64 i) with 0 by (rewrite Zero in Near; destruct Near; lra).
      unfold Rdiv; rewrite Rmult_0_l, nearest_0; unfold within; lra.
  Qed.

  (* The tolerance of the chance stop is wider than rounding, so a kept round is truly below it. *)
  Lemma below_chance r k :
    let chance := nearest (1 - nearest (1 / k)) in
    2 <= k -> isclose64 TOLERANCE r chance = false -> r <= chance -> r <= 1 - 1 / k - 4e-13.
  Proof.
    intros chance Hk Far Low; pose proof smallest_normal as [Tiny _].
    pose proof the_tolerance_is_the_float_next_to_1e_12 as Tau%Rabs_le_inv.
    assert (0 < 1 / k <= 1 / 2) by (pose proof (times_inverse 1 k ltac:(lra)); nra).
    pose proof (nearest_error (1 / k)) as Share%Rabs_le_inv; rewrite Rabs_pos_eq in Share by lra.
    pose proof (nearest_error (1 - nearest (1 / k))) as Rest%Rabs_le_inv; fold chance in Rest.
    rewrite u_value in *; rewrite Rabs_pos_eq in Rest by lra.
    unfold isclose64 in Far; rewrite larger_is in Far.
    pose proof (Rle_trans _ _ _ (Rle_abs chance) (Rmax_r (Rabs r) _)) as Large.
    apply Rnot_lt_le; intros Close; revert Far; apply not_false_iff_true.
    destruct at_most_spec with (a := nearest (Rabs (r - chance)))
      (b := nearest (TOLERANCE * Rmax (Rabs r) (Rabs chance))) as [|[]]; [easy|].
    apply nearest_le; rewrite Rabs_left1 by lra.
    apply Rle_trans with (TOLERANCE * 0.49); [lra|apply Rmult_le_compat_l; lra].
  Qed.

  Lemma alpha64_not_negative r eta k :
    is_float64 r -> is_float64 (k - 1) -> 2 <= k <= 1000 -> 0 < eta -> 0 < r <= 1 - 1 / k - 4e-13 ->
    0 <= nearest (predictor_weight64 log64 r eta + nearest (eta * log64 (nearest (k - 1)))).
  Proof.
    intros Fr Fk Hk Heta Hr; rewrite (nearest_of_float _ Fk); unfold predictor_weight64.
    set (odds64 := nearest (_ / r)); apply nearest_not_negative.
    enough (Order : eta * - log64 (k - 1) <= eta * log64 odds64).
    { apply nearest_le in Order; rewrite <- Ropp_mult_distr_r, nearest_opp in Order; lra. }
    apply Rmult_le_compat_l; [lra|]; pose proof smallest_normal; pose proof u_value as U.
    pose proof (times_inverse 1 k ltac:(lra)) as Share.
    assert (1e-12 <= 1 / k) by (clear - Share Hk; nra).
    pose proof (times_inverse (1 - r) r ltac:(lra)) as Odds; set (odds := (1 - r) / r) in *.
    assert (1 - r <= odds) by (assert (Inside : 0 < r < 1) by lra; clear - Odds Inside; nra).
    assert (Near : within (u + 0 + u) odds64 odds).
    { apply within_nearest; [apply within_over|lra|right; lra]; try lra; [|apply within_exactly].
      apply rounded_addition; [now apply whole_number_is_float|now apply generic_format_opp|lra]. }
    apply within_log in Near as [Positive Near%Rabs_le_inv]; [|lra].
    assert (Gap : 4e-13 <= ln odds + ln (k - 1)).
    { rewrite <- ln_mult by lra; set (x := odds * (k - 1)).
      assert (0 < x) by (apply Rmult_lt_0_compat; lra).
      pose proof (exp_ineq1_le (- ln x)) as Tangent; rewrite exp_Ropp, exp_ln in Tangent by easy.
      enough (/ x <= 1 - 4e-13) by lra.
      assert (Inverse : / x * ((1 - r) * (k - 1)) = r) by (unfold x, odds; field; lra).
      apply (Rmult_le_reg_r ((1 - r) * (k - 1))); [apply Rmult_lt_0_compat; lra|].
      rewrite Inverse; assert (k * r <= k * (1 - 1 / k - 4e-13)) by (apply Rmult_le_compat_l; lra).
      assert (0 <= r * (k - 1)) by (apply Rmult_le_pos; lra); lra. }
    assert (Classes : 0 <= ln (k - 1) <= 100).
    { split; apply Rnot_lt_le; intros Far%exp_increasing; rewrite exp_ln, ?exp_0 in Far by lra;
        [lra|].
      replace 100 with (50 + 50) in Far by ring; rewrite exp_plus in Far.
      pose proof (exp_ineq1_le 50) as Large; clear - Far Large Hk; nra. }
    pose proof (Hlog _ Positive) as First%Rabs_le_inv.
    pose proof (Hlog (k - 1) ltac:(lra)) as Second%Rabs_le_inv.
    rewrite Rabs_pos_eq in Second by lra.
    revert First; unfold Rabs; destruct Rcase_abs; rewrite U in *; lra.
  Qed.
End Functions.
