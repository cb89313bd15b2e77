(* From end to end in float64: the rounded vote against the rounded bound. *)
Require Import Drift64 Vote64 Round64 Boost Wiring64.

(* Nothing underflows in round j or in its Z. If its r is computed as 0 or 1, it truly is. *)
Definition is_in_range m y (j : round) :=
  let w := Round.weights j in
  match Round.alpha j with
  | Finite alpha =>
    normal (weighted_error m w y (answers j)) /\ normal (exp alpha) /\
    normal ((1 - error j) * exp (- alpha / 2)) /\ normal (error j * exp (alpha / 2)) /\
    every_row m (fun i => 0 < w i ->
      normal (update_weights m w y (answers j) alpha i) /\ normal (Round.next_weights j i))
  | _ => weighted_error m w y (answers j) = error j
  end.

Definition are_float_weights m (w : weights) :=
  are_weights m w /\ every_row m (fun i => is_float64 (w i)).

Lemma error_of_shares m w y y_hat :
  are_weights m w -> weighted_error m (normalize m w) y y_hat = weighted_error m w y y_hat.
Proof.
  intros Hw; rewrite error_of_distribution, error_is by now apply normalized_is_distribution.
  rewrite <- sum_divide; apply sum_eq; intros i _; unfold normalize; destruct (_ =? _); lra.
Qed.

(* Weights that are nearly in proportion give nearly the same mean. *)
Lemma mean_of_nearby_weights m e c (near exact loss : weights) B :
  0 < c -> 0 <= B -> (forall i, 0 <= loss i) ->
  every_row m (fun i => within e (near i) (c * exact i)) ->
  sum m (fun i => near i * loss i) <= B * sum m near ->
  sum m (fun i => exact i * loss i) <= exp (2 * e) * B * sum m exact.
Proof.
  intros Hc HB Loss Near Mean; destruct (exp_facts e) as (Up & Down & Inverse & _).
  destruct (within_sum _ _ _ _ Near) as [_ Total]; rewrite sum_scale in Total.
  apply (Rmult_le_compat_l B) in Total; [|exact HB].
  apply (Rmult_le_reg_l (exp (- e) * c)); [now apply Rmult_lt_0_compat|].
  apply Rle_trans with (sum m (fun i => near i * loss i)).
  - rewrite <- sum_scale; apply sum_le; intros i Hi; destruct (Near i Hi) as [Low _].
    apply (Rmult_le_compat_r (loss i)) in Low; [lra|apply Loss].
  - replace (2 * e) with (e + e) by ring; rewrite exp_plus, exp_Ropp.
    eapply Rle_trans; [exact Mean|]; eapply Rle_trans; [exact Total|right; field; lra].
Qed.

Section Run.
  Variables (exp64 log64 : R -> R) (sum64 add64 : nat -> weights -> R) (m d K : nat).
  Variables (y : labels) (eta : R) (variant : variant_name).
  Hypotheses (Hexp : accurate_exp exp64) (Hlog : accurate_log log64).
  Hypotheses (Hrows : sums_in_some_order m d sum64) (Shallow : INR d <= 1e12).
  Hypotheses (Hsum : adds_in_some_order sum64) (Hadd : adds_in_some_order add64).
  Hypotheses (Heta : 0 < eta) (Few : INR K <= 1000) (Hy : among m K y).
  Let rules := variant_named variant K.
  Let k := INR (Variant.k rules).
  Let e_r := (2 * INR d + 1) * u.

  (* Round j started from the weights w, and [until_stop64] kept it. *)
  Definition is_kept64 w (j : round) :=
    Round.weights j = w /\ among m K (answers j) /\
    step64 exp64 log64 sum64 m w y (answers j) eta k =
      (error j, Round.alpha j, Round.next_weights j) /\
    (K = 2%nat \/ error j <= 1 - 1 / k - 4e-13).

  Fixpoint are_kept64 w run :=
    match run with
    | [] => True
    | j :: later =>
      is_kept64 w j /\ (isinf (Round.alpha j) = true -> later = []) /\
      are_kept64 (Round.next_weights j) later
    end.

  Lemma k_is_a_small_whole_number : 2 <= k <= 1000 /\ is_float64 (k - 1).
  Proof.
    assert (Range : 2 <= k <= 1000).
    { unfold k, rules; rewrite (proj1 (variants variant K)); split; [apply k_is_at_least_two|].
      destruct variant; simpl; [apply Rmax_lub|]; lra. }
    split; [exact Range|]; unfold k in *; rewrite INR_IZR_INZ in *; rewrite <- minus_IZR.
    apply whole_number_is_float, lt_IZR; rewrite abs_IZR, minus_IZR, Rabs_pos_eq; simpl; lra.
  Qed.

  Lemma what_boost64_keeps w rounds learn guard :
    answers_among m K learn ->
    are_kept64 w (boost64 exp64 log64 sum64 m K y w rounds eta variant learn guard).
  Proof.
    intros Hlearn; unfold boost64, until_stop64; cbv zeta; fold rules k; generalize O; revert w.
    induction rounds as [|rounds IH]; intros w t; [easy|]; cbn [adaboost].
    unfold with_answers at 1, guarded at 1; destruct (guard t); [easy|].
    destruct step64 as [[r alpha] next] eqn:Step; cbn [for_each Round.r Round.alpha].
    destruct isclose64 eqn:Far; [easy|]; destruct (_ && _) eqn:Strong; [easy|]; split.
    - repeat split; [apply Hlearn|exact Step|].
      apply andb_false_iff in Strong as [Low|Flips%negb_false_iff%variants]; [right|now left].
      apply below_chance; [apply k_is_a_small_whole_number|exact Far|].
      unfold less in Low; destruct Rlt_dec; [easy|now apply Rnot_lt_le].
    - cbn [Round.alpha]; destruct (isinf alpha); [easy|]; split; [easy|apply IH].
  Qed.

  (* What the proof needs of a round with a finite alpha. *)
  Definition is_ordinary64 (j : round) :=
    Round.alpha j = Finite (weight j) /\ is_float64 (weight j) /\ 0 < error j < 1 /\
    among m K (answers j) /\ (0 <= weight j \/ K = 2%nat) /\
    within (9 * u) (z64 exp64 (error j) (weight j)) (z (error j) (weight j)).

  Definition log_factor (j : round) :=
    ln (z (error j) (weight j)) + e_r / (1 - error j) + 14 * u.

  Definition mean_loss_is_bounded (w : weights) run :=
    sum m (fun i => w i * exp (- lead run y i / 2)) <= exp (total run log_factor) * sum m w.

  Lemma an_infinite_round w j :
    are_weights m w -> is_kept64 w j -> is_in_range m y j -> isinf (Round.alpha j) = true ->
    decides m K y w j.
  Proof.
    intros Hw (Start & _ & Step & Strong) Range Perfect; unfold is_in_range in Range.
    rewrite Start, <- (error_of_shares m w) in Range by easy.
    destruct (ends_of_the_error m y _ (answers j) (normalized_is_distribution m w Hw))
      as [Zero One].
    assert (Absent : forall i, normalize m w i = 0 -> w i = 0).
    { intros i Share; rewrite <- (proj2 (weights_sum_to_one m w i (proj2 Hw))), Share; ring. }
    unfold step64 in Step; cbv zeta in Step; set (r := weighted_error64 _ _ _ _ _) in Step.
    destruct (equal_spec r 0); [left|destruct (equal_spec r 1); [right|]];
      injection Step as Error Alpha _; rewrite <- Alpha in *; try easy; repeat split.
    - intros i Hi; destruct (Zero ltac:(lra) i Hi); auto.
    - destruct Strong; [easy|]; destruct k_is_a_small_whole_number.
      assert (0 < 1 / k) by (apply Rdiv_lt_0_compat; lra); lra.
    - intros i Hi; destruct (One ltac:(lra) i Hi); auto.
  Qed.

  Lemma a_finite_round w j :
    let next := Round.next_weights j in
    are_float_weights m w -> is_kept64 w j -> is_in_range m y j -> isinf (Round.alpha j) = false ->
    is_ordinary64 j /\ are_float_weights m next /\
    every_row m (fun i => next i = 0 -> w i = 0) /\
    forall later, mean_loss_is_bounded next later -> mean_loss_is_bounded w (j :: later).
  Proof.
    intros next [Hw Floats] (Start & Known & Step & Strong) Range Fin.
    unfold step64 in Step; cbv zeta in Step; do 2 (destruct equal in Step;
      [injection Step as _ Alpha _; now rewrite <- Alpha in Fin|]).
    injection Step as Error Alpha Next; rewrite Error in *; symmetry in Alpha; fold next in Next.
    assert (Weight : Round.alpha j = Finite (weight j)) by (unfold weight; now rewrite Alpha).
    rewrite Weight in Alpha; injection Alpha as Alpha; rewrite <- Alpha in Next.
    unfold is_in_range in Range; rewrite Weight, Start in Range; fold next in Range.
    destruct Range as (Missed & Factor & First & Second & Rows).
    pose proof smallest_normal as Tiny; pose proof u_value as U; pose proof (pos_INR d).
    assert (Hr : 0 < error j < 1).
    { clear - First Second Tiny; unfold normal in *.
      pose proof (exp_pos (weight j / 2)); pose proof (exp_pos (- weight j / 2)); split; nra. }
    assert (Fr : is_float64 (error j)) by (rewrite <- Error; apply nearest_is_float).
    assert (Falpha : is_float64 (weight j)) by (rewrite Alpha; apply nearest_is_float).
    split.
    { do 4 (split; [assumption|]); split; [|now apply z64_error].
      destruct Strong; [now right|left]; destruct k_is_a_small_whole_number.
      rewrite Alpha; now apply alpha64_not_negative. }
    destruct (next_weights_are_in_proportion exp64 sum64 m d Hexp Hrows w y (answers j) (weight j))
      as (c & Hc & Near); rewrite ?Next in *; try assumption.
    set (updated := update_weights m w y (answers j) (weight j)) in *.
    assert (Signs : every_row m (fun i => 0 <= next i)).
    { intros i Hi; destruct (Near i Hi) as (Sign & Low & _); eapply Rle_trans, Low.
      apply Rmult_le_pos; [left; apply exp_pos|apply Rmult_le_pos; lra]. }
    pose proof (fun i Hi => proj2 (Near i Hi)) as Shares; split; [|split].
    - split; [split; [exact Signs|]|intros i _; rewrite <- Next; apply nearest_is_float].
      apply (within_log _ _ _ (within_sum _ _ _ _ Shares)); rewrite sum_scale.
      apply Rmult_lt_0_compat; [exact Hc|apply updated_total_positive; apply Hw].
    - intros i Hi Zero; destruct (proj1 Hw i Hi) as [Positive|]; [|easy].
      destruct (Rows i Hi Positive) as [_ Large]; unfold normal in Large; lra.
    - intros later Mean; unfold mean_loss_is_bounded in *.
      apply (mean_of_nearby_weights m (7 * u) c next updated) in Mean;
        auto using Rlt_le, exp_pos.
      rewrite (two_parts m w y (answers j) (exp (weight j)) 1 updated (proj2 Hw))
        in Mean by (intros i _; reflexivity).
      set (r := weighted_error m w y (answers j)) in *.
      assert (Z : z r (weight j) <= exp (e_r / (1 - error j)) * z (error j) (weight j)).
      { apply z_at_a_nearby_error; [|now apply error_in_range|easy|unfold e_r; rewrite U; lra].
        rewrite <- Error; apply weighted_error64_error; [easy| |apply Hw|now right|rewrite U; lra].
        intros i Hi; split; [now apply Floats|now apply Hw]. }
      destruct (exp_halves (weight j)) as [Square Inverse]; pose proof (exp_pos (weight j / 2)).
      apply (Rmult_le_compat_l (/ exp (weight j / 2))) in Mean; [|now left; apply Rinv_0_lt_compat].
      eapply Rle_trans; [|eapply Rle_trans; [exact Mean|]].
      + right; rewrite <- sum_scale; apply sum_eq; intros i _; unfold updated, update_weights, lead.
        cbn [total]; rewrite Ropp_plus_distr, Rdiv_plus_distr, exp_plus.
        destruct (_ =? _); rewrite ?Ropp_involutive, ?Square, ?Inverse; field; lra.
      + cbn [total]; unfold log_factor at 2; rewrite !exp_plus, exp_ln by (apply z_positive; lra).
        replace (2 * (7 * u)) with (14 * u) by ring; rewrite (z_is r) in Z.
        apply (Rmult_le_compat_l (exp (14 * u) * exp (total later log_factor) * sum m w)) in Z.
        * unfold Rdiv in Z |- *; lra.
        * left; repeat apply Rmult_lt_0_compat; apply exp_pos || apply Hw.
  Qed.

  Lemma the_run_in_float64 kept : forall w,
    are_float_weights m w -> are_kept64 w kept -> Forall (is_in_range m y) kept ->
    exists body, Forall is_ordinary64 body /\
      (kept = body /\ mean_loss_is_bounded w body \/
       exists j, kept = body ++ [j] /\ among m K (answers j) /\ decides m K y w j).
  Proof.
    induction kept as [|j later IH]; intros w Hw Kept Range.
    { exists []; split; [easy|left]; split; [easy|]; unfold mean_loss_is_bounded, lead; simpl.
      rewrite Ropp_0, exp_half_zero, exp_0, <- sum_scale; apply sum_le; intros i _; lra. }
    destruct Kept as (First & Last & Later); apply Forall_cons_iff in Range as [Now Then].
    destruct (isinf (Round.alpha j)) eqn:Perfect.
    { exists []; split; [easy|right]; exists j; rewrite Last by easy; repeat split; [apply First|].
      now apply an_infinite_round; [apply Hw|..]. }
    destruct (a_finite_round w j Hw First Now Perfect) as (Ordinary & Next & Stays & Mean).
    destruct (IH _ Next Later Then) as (body & Each & End); exists (j :: body).
    split; [now constructor|]; destruct End as [[-> ?]|(last & -> & Known & Decides)]; [auto|right].
    exists last; repeat split; [easy|].
    destruct Decides as [[Alpha Rows]|(Alpha & Two & Rows)]; [left|right]; repeat split;
      try assumption; intros i Hi; destruct (Rows i Hi); auto.
  Qed.

  Lemma can_vote64 (kept : list round) :
    Forall (fun j => Round.alpha j <> NaN /\ is_float64 (weight j)) kept ->
    every_row (length kept) (fun j =>
      alphas kept j <> NaN /\ is_float64 (finite_part (alphas kept j))).
  Proof.
    induction 1 as [|first later First _ IH]; intros [|j] Hj; cbn [length] in Hj; try lia;
      [exact First|apply (IH j); lia].
  Qed.

  Lemma ordinary_rounds body :
    Forall is_ordinary64 body ->
    Forall (fun j => Round.alpha j = Finite (weight j)) body /\
    Forall (fun j => Round.alpha j <> NaN /\ is_float64 (weight j)) body.
  Proof. split; eapply Forall_impl, H; intros j (Alpha & Float & _); now rewrite Alpha. Qed.

  Lemma perfect_prediction64 w body j :
    let kept := body ++ [j] in
    Forall is_ordinary64 body -> among m K (answers j) -> decides m K y w j ->
    INR (length kept) <= 1e12 ->
    every_row m (fun i => w i = 0 \/ predict64 sum64 add64 m K kept i = y i).
  Proof.
    intros kept [Fin Floats]%ordinary_rounds Hj Decides Short i Hi.
    destruct (Req_dec (w i) 0) as [|Present]; [now left|right]; pose proof (Hy i Hi) as Own.
    destruct (perfect_lead m K y w body j i) as [One Lead]; trivial; fold kept in One, Lead.
    assert (Length : length kept = S (length body)) by apply last_length; cbv beta in Own.
    destruct (elect64_ties sum64 add64 m K (length kept) i (alphas kept) (y_hats kept))
      as [Known Ties]; trivial; try lia.
    { apply can_vote64, Forall_app; split; [easy|]; constructor; [|easy]; unfold weight.
      destruct Decides as [[-> _]|[-> _]]; split; easy || apply generic_format_0. }
    change (elect64 _ _ _ _ _ _ _ i) with (predict64 sum64 add64 m K kept i) in *.
    destruct (Nat.eq_dec (predict64 sum64 add64 m K kept i) (y i)) as [|Wrong]; [easy|].
    specialize (Ties (y i) Own); specialize (Lead _ Known Wrong); pose proof tolerance_is_small.
    cbv beta in Ties; rewrite One, u_value in Ties; lra.
  Qed.

  Lemma a_wrong_row_has_no_lead kept i :
    let T := INR (length kept) in
    let A := sum_of_alphas kept in
    Forall is_ordinary64 kept -> kept <> [] -> T <= 1e12 ->
    (i < m)%nat -> predict64 sum64 add64 m K kept i <> y i ->
    lead kept y i <= TOLERANCE * A + 8 * (T * u * (A + 1)).
  Proof.
    intros T A Each Some Short Hi Wrong; pose proof (Hy i Hi) as Own; cbv beta in Own.
    destruct (ordinary_rounds kept Each) as [Fin Floats%can_vote64].
    destruct (elect64_ties sum64 add64 m K (length kept) i (alphas kept) (y_hats kept))
      as [Known Ties]; trivial; [lia|destruct kept; [easy|simpl; lia]|].
    change (elect64 _ _ _ _ _ _ _ i) with (predict64 sum64 add64 m K kept i) in *.
    specialize (Ties (y i) Own); unfold votes_for, all_says in Ties.
    rewrite (says_are_weights kept (fun a _ => Rabs a) Fin),
      !(says_are_weights kept (fun a h => if h i =? _ then a else 0) Fin) in Ties.
    eapply Rle_trans; [apply (lead_le_votes kept y i _ Wrong)|].
    - eapply Forall_impl, Each; intros j (_ & _ & _ & Hj & [Sign|Two] & _); [auto|right].
      specialize (Hj i Hi); cbv beta in Hj; lia.
    - unfold vote_for, A, T, sum_of_alphas; lra.
  Qed.

  Lemma the_reported_bound kept :
    let T := INR (length kept) in
    let A := sum_of_alphas kept in
    Forall is_ordinary64 kept -> kept <> [] -> T <= 1e12 ->
    normal (exp (log_bound64 exp64 log64 add64 kept)) ->
    exp (total kept log_factor) <=
    exp (total kept (fun j => e_r / (1 - error j)) + u * (2 * A + 24 * T + 5) +
      2 * (T * u * (A + 2))) * bound64 exp64 log64 add64 kept.
  Proof.
    intros T A Each Some Short Normal; unfold bound64; replace (existsb _ kept) with false
      by (clear - Each; induction Each as [|j ? [Alpha _]]; simpl; now rewrite ?Alpha).
    set (logged := log_bound64 _ _ _ _) in *; pose proof u_value as U.
    destruct (exp64_error exp64 0 logged logged Hexp) as [Last _];
      [rewrite Rminus_diag_eq, Rabs_R0; lra|lra|now right|].
    eapply Rle_trans; [|apply Rmult_le_compat_l, Last; left; apply exp_pos].
    rewrite <- !exp_plus; apply exp_le.
    set (log (j : round) := log64 (z64 exp64 (error j) (weight j))).
    assert (ByRound : forall f : R -> R,
      sum (length kept) (fun j => f (nth j (map log kept) 0)) = total kept (fun j => f (log j))).
    { clear; intros f; induction kept as [|j later IH]; [easy|]; cbn [length total].
      now rewrite sum_from_the_start, <- IH. }
    assert (Logs : total kept (fun j => Rabs (log j)) <= A + 10 * u * T /\
      total kept log_factor <= total kept (fun j => log j) +
        total kept (fun j => e_r / (1 - error j)) + u * (2 * A + 24 * T)).
    { unfold A, T, sum_of_alphas; clear - Each Hlog.
      induction Each as [|j later (_ & _ & Hr & _ & _ & Z) _ IH]; cbn [total length]; [simpl; lra|].
      pose proof (log_of_z_error log64 Hlog _ _ _ Z Hr) as Log; fold (log j) in Log.
      rewrite S_INR; unfold log_factor at 1; lra. }
    assert (Error : Rabs (logged - total kept (fun j => log j)) <= 2 * (T * u * (A + 1 + 1))).
    { rewrite <- (ByRound (fun x => x)); apply sum_error; trivial.
      - destruct kept; [easy|simpl; lia].
      - rewrite (ByRound Rabs); rewrite U in Logs; lra. }
    apply Rabs_le_inv in Error; lra.
  Qed.
End Run.

(** This is [`boost_bound`](#boost_bound) in float64. Every operation is rounded: in the rounds, in
the tests for a stop, in the vote of `predict`, and in `training_bounds`. Take any learner, either
variant and any $\eta > 0$. Let `boost` keep $T \ge 1$ rounds, let $B$ be the last bound that
`training_bounds` reports, and let $A = \sum_j |\alpha_j|$. Then the training error of `predict` is
at most

$$
\exp \Bigl( \frac{\tau}{2} A + 8 u T (A + 5) + (2d + 1)\, u \sum_j \frac{1}{1 - r_j} \Bigr) B.
$$

The $r_j$ and $\alpha_j$ are the computed ones, and $u$ and $d$ are as in
[`round_float64`](#round_float64). The error itself is exact, and is weighted by the floats that the
first round gets. After a perfect round it is 0. For 1,000 rounds on 1,000 rows, with every
$|\alpha_j| \le 2$ and $r_j \le 0.9$, the factor is below $1 + 10^{-8}$.

This needs that nothing overflows, that nothing underflows in a round or in the bound, that an $r_j$
which is computed as 0 or 1 truly is so and none is computed above 1, that $T$ and $d$ are at most
$10^{12}$, that there are at most 1,000 classes, as `boost` demands, and that `exp` and `log` have a
relative error of at most $4u$.

Source: Freund and Schapire (1997), Theorems 6 and 10, in IEEE 754 arithmetic. *)
Theorem boost_bound_float64 exp64 log64 sum64 add64 d m K y w rounds eta variant learn guard :
  let kept := boost64 exp64 log64 sum64 m K y w rounds eta variant learn guard in
  let T := INR (length kept) in
  let A := sum_of_alphas kept in
  let drift := (2 * INR d + 1) * u * total kept (fun j => 1 / (1 - error j)) in
  accurate_exp exp64 -> accurate_log log64 ->
  sums_in_some_order m d sum64 -> adds_in_some_order sum64 -> adds_in_some_order add64 ->
  are_float_weights m w -> 0 < eta ->
  among m K y -> answers_among m K learn ->
  1 <= T <= 1e12 -> INR d <= 1e12 -> INR K <= 1000 ->
  Forall (is_in_range m y) kept ->
  (Forall (fun j => isinf (Round.alpha j) = false) kept ->
   normal (exp (log_bound64 exp64 log64 add64 kept))) ->
  weighted_error m w y (predict64 sum64 add64 m K kept) <=
  exp (TOLERANCE * A / 2 + 8 * u * T * (A + 5) + drift) * bound64 exp64 log64 add64 kept.
Proof.
  intros kept T A drift Hexp Hlog Hrows Hsum Hadd Hw Heta Hy Hlearn [One Short] Shallow Few.
  intros Range Normal.
  edestruct (the_run_in_float64 exp64 log64 sum64 m d K y eta variant) with (kept := kept) (w := w)
    as (body & Each & [[<- Mean]|(j & Kept & Known & Decides)]); trivial.
  - eapply what_boost64_keeps; eassumption.
  - assert (Some : kept <> [])
      by (intros Empty; unfold T in One; rewrite Empty in One; simpl in One; lra).
    set (slack := TOLERANCE * A + 8 * (T * u * (A + 1))); destruct Hw as [[Signs Total] _].
    apply Rle_trans with (exp (slack / 2) * exp (total kept (log_factor d))).
    + rewrite error_is; apply (Rmult_le_reg_r (sum m w) _ _ Total).
      rewrite times_inverse, Rmult_assoc by lra.
      eapply Rle_trans; [|apply Rmult_le_compat_l, Mean; left; apply exp_pos].
      apply tail_bound; [exact Signs|]; intros i Hi.
      destruct (Nat.eqb_spec (predict64 sum64 add64 m K kept i) (y i)); [now left|right].
      split; [easy|].
      eapply a_wrong_row_has_no_lead with (sum64 := sum64) (add64 := add64); eassumption.
    + eapply (the_reported_bound exp64 log64 add64 m d) in Each as Bound; trivial.
      2: apply Normal; eapply Forall_impl, Each; now intros j [-> _].
      fold A T in Bound; set (B := bound64 _ _ _ _) in *.
      replace (total kept (fun j => _ / _)) with drift in Bound
        by (unfold drift; clear; induction kept; simpl; unfold Rdiv in *; lra).
      set (e := drift + _ + _) in Bound.
      assert (0 <= B) by (clear - Bound; pose proof (exp_pos e);
        pose proof (exp_pos (total kept (log_factor d))); nra).
      eapply Rle_trans; [apply Rmult_le_compat_l, Bound; left; apply exp_pos|].
      rewrite <- Rmult_assoc, <- exp_plus; apply Rmult_le_compat_r, exp_le; [easy|].
      assert (0 <= A) by (unfold A, sum_of_alphas; clear; induction kept as [|j]; simpl;
        [|pose proof (Rabs_pos (weight j))]; lra).
      assert (1 * A <= T * A) by now apply Rmult_le_compat_r.
      unfold slack, e; rewrite u_value; lra.
  - unfold bound64, T in *; rewrite Kept in *; rewrite existsb_app, no_error.
    + cbn [existsb]; destruct Decides as [[-> _]|[-> _]]; rewrite orb_true_r; lra.
    + eapply perfect_prediction64 with (sum64 := sum64) (add64 := add64); eassumption.
Qed.
