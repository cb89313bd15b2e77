(* The margins of the ensemble that [boost] returns. *)
Require Import Boost Examples.

Lemma derivative_of_log f x l :
  derivable_pt_lim f x l -> 0 < f x -> derivable_pt_lim (fun t => ln (f t)) x (/ f x * l).
Proof. intros; now apply (derivable_pt_lim_comp f ln), derivable_pt_lim_ln. Qed.

Ltac differentiate :=
  lazymatch goal with
  | |- derivable_pt_lim (fun t => t) _ _ => apply derivable_pt_lim_id
  | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- derivable_pt_lim (fun t => @?f t + @?g t) _ _ =>
    apply (derivable_pt_lim_plus f g); differentiate
  | |- derivable_pt_lim (fun t => @?f t - @?g t) _ _ =>
    apply (derivable_pt_lim_minus f g); differentiate
  | |- derivable_pt_lim (fun t => @?f t * @?g t) _ _ =>
    apply (derivable_pt_lim_mult f g); differentiate
  | |- derivable_pt_lim (fun t => ln (@?f t)) _ _ =>
    apply (derivative_of_log f); [differentiate|lra]
  end.

(* With a quartic term added that is positive at x, the difference of the two sides only falls. *)
Lemma log_of_the_margin_factor s x :
  0 <= s -> 2 * s <= x < 1 -> (1 - s) * ln (1 - x) + (1 + s) * ln (1 + x) <= - x * (x - 2 * s).
Proof.
  intros Hs Hx; destruct (Req_dec x 0) as [->|]; [rewrite Rminus_0_r, Rplus_0_r, ln_1; lra|].
  assert (Hc : 0 < / (6 * (1 - s * s))) by (apply Rinv_0_lt_compat; nra); set (c := / _) in Hc.
  destruct (MVT_cor2
    (fun t => (1 - s) * ln (1 - t) + (1 + s) * ln (1 + t) + t * (t - 2 * s) +
      c * (t * t * t * (3 * t - 4 * s)))
    (fun t => - (12 * c * ((t * (t - s)) ^ 2 * (t + s) * / (1 - t * t)))) 0 x)
    as (t & Mean & Ht); [lra| |].
  - intros t Ht; evar (slope : R); replace (- _) with slope; unfold slope; [differentiate|].
    unfold c; cbv beta; field; repeat split; nra.
  - rewrite Rminus_0_r, Rplus_0_r, ln_1 in Mean.
    assert (0 <= c * (x * x * x * (3 * x - 4 * s))) by (repeat apply Rmult_le_pos; lra).
    assert (0 < / (1 - t * t)) by (apply Rinv_0_lt_compat; clear - Ht Hx; nra).
    assert (0 <= c * ((t * (t - s)) ^ 2 * (t + s) * / (1 - t * t)) * x)
      by (pose proof (pow2_ge_0 (t * (t - s))); set (square := _ ^ 2) in *; clearbody square;
        repeat apply Rmult_le_pos; lra).
    lra.
Qed.

Lemma margin_factor_with_an_edge r s gamma :
  let alpha := predictor_weight r 1 in
  0 < r < 1 -> 0 <= s <= gamma -> gamma <= Rabs (1 / 2 - r) ->
  exp (s * Rabs alpha / 2) * z r alpha <= exp (- (2 * gamma * (gamma - s))).
Proof.
  intros alpha Hr Hs Edge; set (x := 2 * Rabs (1 / 2 - r)).
  assert (Sides : 1 - x = 2 * r /\ 1 + x = 2 * (1 - r) \/ 1 - x = 2 * (1 - r) /\ 1 + x = 2 * r)
    by (unfold x, Rabs; destruct Rcase_abs; lra).
  assert (Hx : 2 * gamma <= x < 1) by (split; [unfold x|]; lra); clearbody x.
  assert (Alpha : Rabs alpha = ln (1 + x) - ln (1 - x)).
  { assert (Odds : alpha = ln (2 * (1 - r)) - ln (2 * r)).
    { unfold alpha, predictor_weight, Rdiv; pose proof (Rinv_0_lt_compat r).
      rewrite !ln_mult, ln_Rinv by lra; ring. }
    assert (Order : ln (1 - x) <= ln (1 + x))
      by (apply Rnot_lt_le; intros Wrong%ln_lt_inv; lra).
    destruct Sides as [[Low High]|[Low High]]; rewrite Low, High in *; unfold Rabs;
      destruct Rcase_abs; lra. }
  assert (Z : z r alpha = exp ((ln (1 - x) + ln (1 + x)) / 2)).
  { unfold alpha; rewrite z_at_eta_one by exact Hr; set (logs := ln _ + _).
    pose proof (exp_pos (logs / 2)); pose proof (proj1 (exp_halves logs)) as Square.
    unfold logs at 1 in Square; rewrite exp_plus, !exp_ln in Square by lra.
    replace (r * (1 - r)) with (exp (logs / 2) / 2 * (exp (logs / 2) / 2))
      by (destruct Sides as [[Low High]|[Low High]]; rewrite Low, High in Square; lra).
    rewrite sqrt_square; lra. }
  rewrite Alpha, Z, <- exp_plus; apply exp_le.
  pose proof (log_of_the_margin_factor s x ltac:(lra) ltac:(lra)).
  assert (2 * gamma * (2 * gamma - 2 * s) <= x * (x - 2 * s)) by (apply Rmult_le_compat; lra); lra.
Qed.

(* The initial weight of the rows whose margin, as the ensemble reports it, is at most theta. *)
Definition thin_share m K kept y (w : weights) theta :=
  sum m (fun i => if Extended.at_most (margins m K kept y i) (Finite theta) then w i else 0).

Lemma a_thin_margin m K (kept : list round) y i theta :
  let votes := votes_for (length kept) (alphas kept) (y_hats kept) i in
  (2 <= K)%nat -> (y i < K)%nat -> can_vote kept ->
  Extended.at_most (margins m K kept y i) (Finite theta) = true ->
  exists rival, (rival < K)%nat /\ rival <> y i /\
    as_margin (votes (y i) - votes rival) (all_says (length kept) (alphas kept)) <= theta.
Proof.
  intros votes HK Hy Voters; destruct (margin_sign m K O kept y i HK Hy Voters)
    as (margin & rival & -> & _ & _ & _ & (Known & Other & _) & Value).
  simpl; destruct (at_most_spec margin theta); [|easy]; exists rival; now subst margin.
Qed.

Lemma boost_margin_bound m K y w rounds eta variant learn guard theta :
  let kept := fst (boost m K y w rounds eta variant learn guard) in
  distribution m w -> 0 < eta -> (2 <= K)%nat -> among m K y -> answers_among m K learn ->
  theta < 1 ->
  thin_share m K kept y w theta <=
  exp ((theta + TOLERANCE) * sum_of_alphas kept / 2) * z_product kept.
Proof.
  intros kept Hw Heta HK Hy Hlearn Htheta; pose proof tolerance_is_small.
  destruct (boost_bound m K y w rounds eta variant learn guard O Hw Heta Hy Hlearn) as [Voters _].
  unfold kept; destruct (the_kept_rounds m K y w rounds eta variant learn guard Hw Heta Hy Hlearn)
    as (body & Rounds & Fin & Leads & [Kept|(j & Kept & Hj & Decides)]); rewrite Kept in *.
  - rewrite (exponential_loss m y body w) by assumption; apply tail_bound; [apply Hw|]; intros i Hi.
    specialize (Hy i Hi); cbv beta in Hy; destruct Extended.at_most eqn:Thin; [right|now left].
    apply a_thin_margin in Thin as (rival & Known & Other & Thin); trivial; split; [easy|].
    pose proof (lead_in_range body i (y i) rival Other) as Range.
    revert Thin Range; unfold votes_for, all_says.
    rewrite (says_are_weights body (fun a _ => Rabs a) Fin),
      !(says_are_weights body (fun a h => if h i =? _ then a else 0) Fin); intros Thin Range.
    eapply Rle_trans; [apply (Leads i Hi rival Known Other)|].
    unfold vote_for, sum_of_alphas, as_margin in Thin |- *.
    set (lead := total _ _ - _) in *; set (A := total body (fun j => Rabs _)) in *.
    clearbody lead A; clear - Thin Range H; pose proof (Rle_abs lead); pose proof (Rabs_pos lead).
    destruct (at_most_spec (Rabs lead) (TOLERANCE * A)); [nra|].
    pose proof (times_inverse lead A ltac:(nra)); nra.
  - rewrite bound_after_a_perfect_round by now destruct Decides as [[-> _]|[-> _]].
    rewrite Rmult_0_r, <- (Rmult_0_r (INR m)), <- sum_constant; apply sum_le; intros i Hi.
    destruct Extended.at_most eqn:Thin; [|lra]; destruct (Req_dec (w i) 0) as [|Present]; [lra|].
    apply a_thin_margin in Thin as (rival & Known & Other & Thin); auto.
    destruct (perfect_lead m K y w body j i) as [One Lead]; trivial.
    rewrite Lead in Thin by easy; replace (all_says _ _) with 1 in Thin by now symmetry.
    unfold as_margin in Thin; rewrite Rabs_R1 in Thin.
    destruct (at_most_spec 1 (TOLERANCE * 1)); lra.
Qed.

(** Take any learner, any $K \ge 2$ classes, either variant, any $\eta > 0$ and any $\theta < 1$. On
the rounds that `boost` keeps, the initial weight of the rows to which `margins` gives at most
$\theta$ is at most

$$
\exp \Bigl( \frac{\theta + \tau}{2} \sum_j |\alpha_j| \Bigr) \prod_j Z_j.
$$

Now take two classes and $\eta = 1$, and suppose that the learner has an edge $\gamma$, as in
[`weak_to_strong`](#weak_to_strong). Let $0 \le \theta < \gamma - \tau$. If `boost` may run $T$
rounds and the precision guard does not stop it, that weight is at most

$$
\exp \bigl( -2 \gamma \, (\gamma - \theta - \tau) \, T \bigr).
$$

Source: the bound is usually credited to Schapire, Freund, Bartlett and Lee (1998). Here it has this
package's rules. *)
Theorem margins_grow m K y w rounds eta variant learn guard theta :
  let run := boost m K y w rounds eta variant learn guard in
  let kept := fst run in
  let share := thin_share m K kept y w theta in
  distribution m w -> 0 < eta -> theta < 1 ->
  (2 <= K)%nat -> among m K y -> answers_among m K learn ->
  share <= exp ((theta + TOLERANCE) * sum_of_alphas kept / 2) * z_product kept /\
  forall gamma,
    K = 2%nat -> eta = 1 -> has_an_edge m y variant learn gamma ->
    0 <= theta < gamma - TOLERANCE -> snd run <> Stop.precision ->
    share <= exp (- 2 * gamma * (gamma - theta - TOLERANCE) * INR rounds).
Proof.
  intros run kept share Hw Heta Htheta HK Hy Hlearn.
  pose proof (boost_margin_bound m K y w rounds eta variant learn guard theta
    Hw Heta HK Hy Hlearn Htheta) as Bound.
  split; [exact Bound|]; intros gamma -> -> Edge Thin Unguarded; eapply Rle_trans; [exact Bound|].
  pose proof tolerance_is_small; eapply Rle_trans; [apply the_bound_falls with (gamma := gamma)|].
  4: intros r Hr Far; apply (margin_factor_with_an_edge r _ gamma Hr); lra.
  all: trivial; try apply exp_le; lra.
Qed.

(* The run of weak_to_strong's example. *)
Example margins_grow_is_not_vacuous :
  exists m y w rounds learn guard gamma theta,
    distribution m w /\ among m 2 y /\ answers_among m 2 learn /\
    has_an_edge m y Samme learn gamma /\ 0 < theta < gamma - TOLERANCE /\ theta < 1 /\
    (0 < rounds)%nat /\ snd (boost m 2 y w rounds 1 Samme learn guard) <> Stop.precision.
Proof.
  set (learn t (v : weights) := all_but (if Rle_dec (v t) (1 / 10) then t else 10)).
  exists 10%nat, halves, tenths, 10%nat, learn, (fun _ => false), (4 / 10), (3 / 10).
  destruct ten_rows as (Hw & _ & Hy & Answers & _); pose proof tolerance_is_small.
  do 2 (split; [assumption|]); split; [intros t v; apply Answers|]; repeat split; try lra; try lia.
  - intros t v Hv; left; unfold learn; rewrite error_of_all_but by exact Hv.
    destruct Rle_dec; [destruct (t <? 10)|simpl]; lra.
  - destruct (what_boost_keeps 10 2 halves 1 Samme (fun _ _ => True) 10 tenths learn
      (fun _ => false)) as (body & _ & _ & End); [easy|lra|easy|].
    intros Stopped; rewrite Stopped in End; now destruct End as [_ []].
Qed.
