(* One round with its roundings, beside the same round over the reals. PyStep.v and PyFloat64.v
   are both generated from the Python. *)
Require Import PyStep PyFloat64 PythonFacts Accuracy.

Section Equations.
  Variables (exp64 log64 : R -> R) (sum64 : nat -> weights -> R) (m d : nat).
  Hypotheses (Hexp : accurate_exp exp64) (Hlog : accurate_log log64).
  Hypothesis Hsum : sums_in_some_order m d sum64.

  Lemma weighted_error64_error w y y_hat :
    let r := weighted_error m w y y_hat in
    every_row m (fun i => is_float64 (w i) /\ 0 <= w i) -> 0 < sum m w ->
    no_underflow r -> 2 * INR d * u <= 1 / 2 ->
    within ((2 * INR d + 1) * u) (weighted_error64 sum64 m w y y_hat) r.
  Proof.
    intros r Hw Total Hr Short.
    replace ((2 * INR d + 1) * u) with (0 + INR d * u + (0 + INR d * u) + u) by ring.
    apply within_nearest; [apply within_over|lra|exact Hr].
    - apply sum64_error; [exact Hsum|]; intros i Hi; destruct (Hw i Hi) as [Float Sign].
      split; [apply nearest_is_float|].
      destruct (y_hat i =? y i); simpl; rewrite ?Rmult_0_r, ?Rmult_1_r, nearest_of_float;
        auto using within_exactly, Rle_refl; apply generic_format_0.
    - apply sum64_error; [exact Hsum|]; intros i Hi; destruct (Hw i Hi); auto using within_exactly.
    - apply sum_not_negative; intros i Hi; destruct (Hw i Hi), (y_hat i =? y i); simpl; lra.
    - exact Total.
  Qed.

  Lemma odds_error e r64 r :
    is_float64 r64 -> within e r64 r -> 0 < r < 1 -> u <= e -> 4 * e <= 1 - r ->
    within (2 * (e / (1 - r)) + 2 * u) (nearest (nearest (1 - r64) / r64)) ((1 - r) / r) /\
    0 < r64 < 1.
  Proof.
    intros Float Near Hr He Far; pose proof smallest_normal; pose proof u_value.
    assert (Rest : within (2 * (e * r / (1 - r))) (1 - r64) (1 - r))
      by (apply complement_error; trivial; lra).
    assert (Hc : e / (1 - r) * (1 - r) = e) by (field; lra).
    assert (Split : e * r / (1 - r) = e / (1 - r) - e) by (field; lra).
    assert (e / (1 - r) <= 1 / 4) by nra.
    assert (0 < r64 < 1) by (apply within_half in Near, Rest; lra).
    assert (1 - r <= (1 - r) / r) by (assert ((1 - r) / r * r = 1 - r) by (field; lra); nra).
    split; [|assumption].
    apply within_more with (2 * (e * r / (1 - r)) + u + e + u); [|lra|lra].
    apply within_nearest; [apply within_over|lra|right; lra]; trivial; try lra.
    apply within_chain with (1 - r64); [exact Rest|].
    apply rounded_addition; [now apply (power_is_float 0)|now apply generic_format_opp|lra].
  Qed.

  Lemma alpha64_error e odds64 odds eta k :
    within (e + 2 * u) odds64 odds -> 0 < odds -> 0 <= e <= 1 / 2 ->
    two_to (-1022) <= eta -> is_float64 (k - 1) -> 2 <= k ->
    Rabs (nearest (nearest (eta * log64 odds64) + nearest (eta * log64 (nearest (k - 1))))
          - (eta * ln odds + eta * ln (k - 1)))
    <= eta * (e + 10 * u * (1 + Rabs (ln odds) + Rabs (ln (k - 1)))).
  Proof.
    intros Near Hodds He Heta Float Hk; rewrite (nearest_of_float _ Float).
    pose proof smallest_normal as [[Positive _] _]; pose proof u_value as U.
    pose proof (scaled_log_error log64 eta _ _ _ Hlog Heta Near Hodds ltac:(lra)) as First.
    pose proof (scaled_log_error log64 eta _ _ _ Hlog Heta (within_exactly (k - 1))
      ltac:(lra) ltac:(lra)) as Second.
    pose proof (addition_error _ _ (nearest_is_float (eta * log64 odds64))
      (nearest_is_float (eta * log64 (k - 1)))) as Sum.
    set (a := nearest (eta * log64 odds64)) in *; set (b := nearest (eta * log64 (k - 1))) in *.
    pose proof (Rabs_triang_inv a (eta * ln odds)) as SizeA.
    pose proof (Rabs_triang_inv b (eta * ln (k - 1))) as SizeB.
    rewrite Rabs_mult, (Rabs_pos_eq eta) in SizeA, SizeB by lra.
    assert (0 <= eta * Rabs (ln odds)) by (apply Rmult_le_pos, Rabs_pos; lra).
    assert (0 <= eta * Rabs (ln (k - 1))) by (apply Rmult_le_pos, Rabs_pos; lra).
    assert (0 <= eta * e <= eta / 2) by (clear - He Heta Positive; split; nra).
    pose proof (Rabs_le_inv _ _ First); pose proof (Rabs_le_inv _ _ Second).
    apply Rabs_le_inv in Sum; apply Rabs_le; rewrite U in *; lra.
  Qed.

  Lemma update_weights64_error w y y_hat e alpha64 alpha i :
    let updated := update_weights m w y y_hat alpha i in
    Rabs (alpha64 - alpha) <= e -> e + 5 * u <= 1 / 2 -> 0 <= w i ->
    no_underflow (exp alpha) -> no_underflow updated ->
    within (e + 6 * u) (update_weights64 exp64 m w y y_hat alpha64 i) updated.
  Proof.
    intros updated Near Small Sign Factor Updated; pose proof u_value.
    pose proof (Rabs_pos (alpha64 - alpha)); pose proof (exp_pos alpha).
    replace (e + 6 * u) with (0 + (e + 5 * u) + u) by ring.
    apply within_nearest; [|lra|exact Updated].
    apply within_times; [apply within_exactly| |exact Sign|]; destruct (y_hat i =? y i); try lra.
    - apply (within_more 0); [apply within_exactly|lra|lra].
    - apply exp64_error; trivial; lra.
  Qed.

  Lemma normalize64_error e w64 w :
    every_row m (fun i => is_float64 (w64 i) /\ 0 <= w i /\ within e (w64 i) (w i)) ->
    0 < sum m w -> 2 * e + INR d * u <= 1 / 2 ->
    every_row m (fun i => no_underflow (normalize m w i) ->
      within (2 * e + INR d * u + u) (normalize64 sum64 m w64 i) (normalize m w i)).
  Proof.
    intros Rows Total Small i Hi Share; apply within_nearest; trivial.
    replace (2 * e + INR d * u) with (e + (e + INR d * u)) by ring.
    apply within_over; [now apply Rows|now apply sum64_error|now apply Rows|exact Total].
  Qed.
End Equations.

Lemma updated_total_positive m w y y_hat alpha :
  every_row m (fun i => 0 <= w i) -> 0 < sum m w -> 0 < sum m (update_weights m w y y_hat alpha).
Proof.
  intros Hw Total; pose proof (Rmin_l 1 (exp alpha)); pose proof (Rmin_r 1 (exp alpha)).
  apply Rlt_le_trans with (Rmin 1 (exp alpha) * sum m w).
  - apply Rmult_lt_0_compat; [apply Rmin_pos; [lra|apply exp_pos]|exact Total].
  - rewrite <- sum_scale; apply sum_le; intros i Hi; specialize (Hw i Hi); cbv beta in Hw.
    unfold update_weights; destruct (y_hat i =? y i); nra.
Qed.

(** In float64, a round stays close to the exact round from the same weights. Let $u = 2^{-53}$,
and let the sums be taken in any order in which no term passes through more than $d$ additions.
(With $m$ rows, $d = m - 1$ covers every order.) As in `step`, $k$ is 2, or under SAMME the number
of classes. Then

- $r$ is right to within a factor $\exp(\pm e_r)$, where $e_r = (2d + 1)\,u$;
- $\alpha$ is right to within $\pm e_\alpha$, where
  $e_\alpha = \frac{2 \eta e_r}{1 - r} + 10 \eta u \,(1 + |\log \frac{1 - r}{r}| + \log(k - 1))$;
- each next weight is right to within a factor $\exp(\pm e_w)$, where
  $e_w = 2 e_\alpha + (d + 13)\,u$.

This needs $1 - r \ge 4 e_r$ and $e_w \le \frac12$, that nothing overflows or underflows, and that
`exp` and `log` have a relative error of at most $4u$. The bounds grow like $1 / (1 - r)$: near
$r = 1$, the subtraction in (2) loses digits.

Source: Géron's Equations 7-1 to 7-3, in IEEE 754 arithmetic. *)
Theorem round_float64 exp64 log64 sum64 d m w y y_hat eta k r alpha next_w :
  step m w y y_hat eta k = (r, Finite alpha, next_w) ->
  let e_r := (2 * INR d + 1) * u in
  let e_alpha :=
    eta * (2 * (e_r / (1 - r)) + 10 * u * (1 + Rabs (ln ((1 - r) / r)) + ln (k - 1))) in
  let e_w := 2 * e_alpha + (INR d + 13) * u in
  accurate_exp exp64 -> accurate_log log64 -> sums_in_some_order m d sum64 ->
  every_row m (fun i => is_float64 (w i) /\ 0 <= w i) -> 0 < sum m w ->
  two_to (-1022) <= eta -> is_float64 (k - 1) -> 2 <= k ->
  two_to (-1021) <= r <= 1 - 4 * e_r -> e_w <= 1 / 2 ->
  no_underflow (exp alpha) ->
  every_row m (fun i => no_underflow (update_weights m w y y_hat alpha i)) ->
  every_row m (fun i => no_underflow (next_w i)) ->
  exists r64 alpha64 next_w64,
    step64 exp64 log64 sum64 m w y y_hat eta k = (r64, Finite alpha64, next_w64) /\
    within e_r r64 r /\
    Rabs (alpha64 - alpha) <= e_alpha /\
    every_row m (fun i => within e_w (next_w64 i) (next_w i)).
Proof.
  unfold step at 1; cbv zeta; intros Step; do 2 (destruct equal in Step; [easy|]).
  revert Step; intros [= <- <- <-].
  unfold step64; cbv zeta.
  set (r := weighted_error m w y y_hat); set (r64 := weighted_error64 sum64 m w y y_hat).
  set (alpha := predictor_weight r eta + _).
  set (alpha64 := nearest (predictor_weight64 _ _ _ + _)).
  set (e_r := (2 * INR d + 1) * u); set (e_alpha := eta * (2 * _ + _)).
  set (e_w := 2 * e_alpha + _);
    intros Hexp Hlog Hsum Hw Total Heta Float Hk Hr Small Factor Updated Next.
  pose proof smallest_normal; pose proof u_value; pose proof (pos_INR d).
  assert (0 <= INR d * u) by (apply Rmult_le_pos; lra).
  assert (u <= e_r) by (unfold e_r; lra).
  assert (R : within e_r r64 r).
  { apply weighted_error64_error; trivial; [right; apply Hr|unfold e_r in *; lra]. }
  destruct (odds_error e_r r64 r (nearest_is_float _) R) as [Odds Inside]; try lra.
  assert (Alpha : Rabs (alpha64 - alpha) <= e_alpha).
  { assert (Sign : 0 <= ln (k - 1)).
    { rewrite <- ln_1; destruct Hk as [Hk| <-]; [left; apply ln_increasing|right; f_equal]; lra. }
    unfold e_alpha; rewrite <- (Rabs_pos_eq _ Sign).
    apply alpha64_error; trivial; [apply Rdiv_lt_0_compat; lra|].
    assert (Scaled : e_r / (1 - r) * (1 - r) = e_r) by (field; lra).
    assert (Far : 0 < 4 * e_r <= 1 - r) by lra; clear - Scaled Far; split; nra. }
  destruct (equal_spec r64 0), (equal_spec r64 1); try lra; eexists r64, alpha64, _.
  split; [reflexivity|]; do 2 (split; [assumption|]); intros i Hi;
    pose proof (Rabs_pos (alpha64 - alpha)).
  replace e_w with (2 * (e_alpha + 6 * u) + INR d * u + u) by (unfold e_w; ring).
  unfold e_w in Small; apply normalize64_error; auto; [| |lra].
  - intros j Hj; destruct (Hw j Hj) as [_ Sign]; split; [apply nearest_is_float|split].
    + destruct (Updated j Hj); lra.
    + apply update_weights64_error; auto; lra.
  - apply updated_total_positive; [intros j Hj; now apply Hw|exact Total].
Qed.

(* Four rows of weight 1, of which the first is missed: r = 1/4 and exp(alpha) = 3. *)
Example round_float64_is_not_vacuous :
  exists exp64 log64 sum64 d m w y y_hat eta k r alpha next_w,
    step m w y y_hat eta k = (r, Finite alpha, next_w) /\
    let e_r := (2 * INR d + 1) * u in
    let e_alpha :=
      eta * (2 * (e_r / (1 - r)) + 10 * u * (1 + Rabs (ln ((1 - r) / r)) + ln (k - 1))) in
    let e_w := 2 * e_alpha + (INR d + 13) * u in
    accurate_exp exp64 /\ accurate_log log64 /\ sums_in_some_order m d sum64 /\
    every_row m (fun i => is_float64 (w i) /\ 0 <= w i) /\ 0 < sum m w /\
    two_to (-1022) <= eta /\ is_float64 (k - 1) /\ 2 <= k /\
    two_to (-1021) <= r <= 1 - 4 * e_r /\ e_w <= 120 * u /\
    no_underflow (exp alpha) /\
    every_row m (fun i => no_underflow (update_weights m w y y_hat alpha i)) /\
    every_row m (fun i => no_underflow (next_w i)).
Proof.
  set (w := fun _ : nat => 1); set (y := fun _ : nat => O).
  set (y_hat := fun i : nat => if i =? 0 then 1%nat else O).
  exists exp, ln, left_to_right, 3%nat, 4%nat, w, y, y_hat, 1, 2; unfold step, predictor_weight.
  replace (weighted_error 4 w y y_hat) with (1 / 4) by (unfold weighted_error, w; simpl; lra).
  replace ((1 - 1 / 4) / (1 / 4)) with 3 by field; replace (2 - 1) with 1 by ring; rewrite ln_1.
  replace (1 * ln 3 + 1 * 0) with (ln 3) by ring.
  destruct (equal_spec (1 / 4) 0), (equal_spec (1 / 4) 1); try lra.
  do 3 eexists; split; [reflexivity|]; replace ((1 - 1 / 4) / (1 / 4)) with 3 by field.
  assert (Three : exp (ln 3) = 3) by (apply exp_ln; lra).
  assert (0 < ln 3 <= 2).
  { pose proof (exp_ineq1_le (ln 3)); split; [rewrite <- ln_1; apply ln_increasing|]; lra. }
  assert (One : is_float64 1) by now apply (power_is_float 0).
  pose proof smallest_normal; rewrite Rabs_pos_eq by lra; cbv zeta; simpl INR.
  unfold accurate_exp, accurate_log, no_underflow, normalize, update_weights, w.
  rewrite Three, u_value in *; repeat split; trivial; try (simpl; lra).
  - intros x _; pose proof (exp_pos x); apply Rabs_le; lra.
  - intros x _; pose proof (Rabs_pos (ln x)); apply Rabs_le; lra.
  - apply left_to_right_is_an_order.
  - intros i _; destruct (y_hat i =? y i); lra.
  - intros i _; destruct (y_hat i =? y i); cbn [sum y y_hat Nat.eqb]; lra.
Qed.
