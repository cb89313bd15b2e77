(* From end to end: what [boost] keeps, and what [predict] then answers. *)
Require Export Ensemble Bounds.

Section Kept.
  Variables (m K : nat) (y : labels) (eta : R) (variant : variant_name).
  Let k := k_of variant K.

  (* Round j, or its flip, is right on every row that has weight. *)
  Definition decides (w : weights) (j : round) :=
    Round.alpha j = Infinity /\ every_row m (fun i => w i = 0 \/ answers j i = y i) \/
    Round.alpha j = MinusInfinity /\ K = 2%nat /\
      every_row m (fun i => w i = 0 \/ answers j i <> y i).

  Definition is_dropped r :=
    Rabs (r - (1 - 1 / k)) <= TOLERANCE * Rmax r (1 - 1 / k) \/
    r > 1 - 1 / k /\ ~ (variant = Samme /\ K = 2%nat).

  Lemma ends_of_the_error w y_hat :
    distribution m w ->
    (weighted_error m w y y_hat = 0 -> every_row m (fun i => w i = 0 \/ y_hat i = y i)) /\
    (weighted_error m w y y_hat = 1 -> every_row m (fun i => w i = 0 \/ y_hat i <> y i)).
  Proof.
    intros [Signs One].
    assert (Part : forall a b, 0 <= a -> 0 <= b -> every_row m (fun i =>
      0 <= w i * (if y_hat i =? y i then b else a)
        <= b * (1 - weighted_error m w y y_hat) + a * weighted_error m w y y_hat)).
    { intros a b Ha Hb i Hi; set (f i := w i * if y_hat i =? y i then b else a).
      assert (Hf : every_row m (fun i => 0 <= f i))
        by (intros l Hl; specialize (Signs l Hl); unfold f; destruct (_ =? _); nra).
      pose proof (row_le_sum m f Hf i Hi) as Row; specialize (Hf i Hi); cbv beta in *.
      rewrite (two_parts m w y y_hat a b f), One in Row by (easy || lra); fold (f i); lra. }
    split; intros Error i Hi;
      [specialize (Part 1 0 Rle_0_1 (Rle_refl 0) i Hi)
      |specialize (Part 0 1 (Rle_refl 0) Rle_0_1 i Hi)];
      cbv beta in Part; destruct (Nat.eqb_spec (y_hat i) (y i)); auto; left; lra.
  Qed.

  (* A row never loses all its weight. *)
  Lemma decides_from_the_start w y_hat alpha j :
    distribution m w -> decides (normalize m (update_weights m w y y_hat alpha)) j -> decides w j.
  Proof.
    intros Hw; pose proof (distribution_is_weights m w Hw) as Weights.
    assert (Stays : forall i, normalize m (update_weights m w y y_hat alpha) i = 0 -> w i = 0).
    { intros i; rewrite next_weight, (proj2 Hw) by exact Weights; intros Zero.
      pose proof (new_total_positive m w y y_hat Weights alpha); pose proof (exp_pos alpha).
      apply (f_equal (fun x =>
        x * (1 - weighted_error m w y y_hat + weighted_error m w y y_hat * exp alpha))) in Zero.
      rewrite times_inverse in Zero by lra; destruct (_ =? _); nra. }
    intros [[Alpha Rows]|(Alpha & Two & Rows)]; [left|right]; repeat split; try assumption;
      intros i Hi; destruct (Rows i Hi); auto.
  Qed.

  (* [Q] is anything that the learner promises of its answers. *)
  Lemma what_boost_keeps (Q : weights -> labels -> Prop) rounds : forall w learn guard,
    distribution m w -> 0 < eta -> (forall t v, distribution m v -> Q v (learn t v)) ->
    let run := boost m K y w rounds eta variant learn guard in
    exists body,
      reweighs m y w body /\
      Forall (fun j =>
        weighed_by eta k j /\ (0 <= weight j \/ K = 2%nat) /\
        exists v, Q v (answers j) /\ error j = weighted_error m v y (answers j)) body /\
      match snd run with
      | Stop.rounds => fst run = body /\ length body = rounds
      | Stop.perfect => exists j v, fst run = body ++ [j] /\ Q v (answers j) /\ decides w j
      | Stop.precision => fst run = body /\ exists t, guard t = true
      | _ => fst run = body /\ exists v y_hat, Q v y_hat /\ is_dropped (weighted_error m v y y_hat)
      end.
  Proof.
    induction rounds as [|rounds IH]; intros w learn guard Hw Heta Promise; cbv zeta;
      [exists []; repeat split; constructor|].
    pose proof (proj2 (stops_are_exact m K y w rounds eta variant learn guard Hw)) as Table.
    pose proof (distribution_is_weights m w Hw) as Weights; pose proof (Promise O w Hw) as First.
    pose proof (error_in_range m w y (learn O w) Weights) as Range.
    destruct (ends_of_the_error w (learn O w) Hw) as [AllRight AllWrong].
    destruct (k_is_at_least_two variant K) as [Hk Chance]; fold k in Table, Hk, Chance.
    set (r := weighted_error m w y (learn O w)) in *.
    destruct (guard O) eqn:Guard; [rewrite Table; exists []; repeat split; eauto|].
    destruct Table as (Perfect & Flipped & AtChance & TooWeak & GoesOn).
    assert (Flips : variant = Samme /\ K = 2%nat \/ ~ (variant = Samme /\ K = 2%nat))
      by (rewrite <- (proj2 (variants variant K)); destruct Variant.flips; auto).
    destruct (Rle_dec (Rabs (r - (1 - 1 / k))) (TOLERANCE * Rmax r (1 - 1 / k))) as [Close|Far].
    { rewrite (AtChance Close); exists []; repeat split; auto; exists w, (learn O w); now split;
        [|left]. }
    assert (Cases : r > 1 - 1 / k /\ ~ (variant = Samme /\ K = 2%nat) \/
      r = 0 \/ r = 1 /\ (variant = Samme /\ K = 2%nat) \/
      0 < r < 1 /\ (r <= 1 - 1 / k \/ variant = Samme /\ K = 2%nat)).
    { clear - Flips Range Chance; destruct (Rle_lt_dec r (1 - 1 / k)), Flips, Range as [[] []];
        auto 6; lra. }
    destruct Cases as [[High No]|[Zero|[[One Yes]|[Inside Allowed]]]].
    - rewrite (TooWeak Far High No); exists []; repeat split; auto.
      exists w, (learn O w); now split; [|right].
    - rewrite (Perfect Zero); exists []; repeat split; auto; eexists _, w.
      split; [reflexivity|]; split; [exact First|left; auto].
    - rewrite (Flipped One Yes); exists []; repeat split; auto; eexists _, w.
      split; [reflexivity|]; split; [exact First|right; repeat split; [apply Yes|auto]].
    - rewrite (GoesOn Far Inside Allowed); clear Perfect Flipped AtChance TooWeak GoesOn.
      set (alpha := predictor_weight r eta + _).
      destruct (IH _ (later learn) (later guard)
        (next_is_distribution m w y (learn O w) Weights alpha)
        Heta (fun t => Promise (S t))) as (body & Rounds & Each & End).
      set (first := Round.make _ _ _ _ _ _); exists (first :: body).
      split; [easy|]; split; [constructor; [|exact Each]|].
      + split; [easy|]; split; [|now exists w]; destruct Allowed as [Low|[]]; [left|now right].
        destruct (samme_weight_sign r eta k Inside Heta Hk); change (weight first) with alpha.
        unfold alpha; lra.
      + set (rest := boost _ _ _ _ _ _ _ _ _) in End; change (boost _ _ _ _ _ _ _ _ _) with rest.
        destruct rest as [kept []]; cbn [fst snd length] in *.
        * now destruct End as [-> ->].
        * destruct End as (j & v & -> & Hj & Decides%decides_from_the_start);
            [now exists j, v|easy].
        * now destruct End as [-> ?].
        * now destruct End as [-> ?].
        * destruct End as [-> [t ?]]; split; [easy|now exists (S t)].
  Qed.
End Kept.

Lemma by_round (kept : list round) (f : extended -> labels -> R) :
  sum (length kept) (fun j => f (alphas kept j) (y_hats kept j)) =
  total kept (fun j => f (Round.alpha j) (answers j)).
Proof.
  induction kept as [|first later IH]; [reflexivity|]; cbn [length total];
    now rewrite sum_from_the_start, <- IH.
Qed.

Lemma alphas_are_finite (body extra : list round) :
  Forall (fun j => Round.alpha j = Finite (weight j)) body ->
  every_row (length body) (fun j => isfinite (alphas (body ++ extra) j) = true).
Proof.
  induction 1 as [|first later Hfirst _ IH]; intros [|j] Hj; cbn [length] in Hj; try lia.
  - unfold alphas; cbn [app map nth]; now rewrite Hfirst.
  - apply (IH j); lia.
Qed.

Lemma total_eq run f g : Forall (fun j => f j = g j) run -> total run f = total run g.
Proof. induction 1; simpl; congruence. Qed.

Lemma says_are_weights (kept : list round) (f : R -> labels -> R) :
  Forall (fun j => Round.alpha j = Finite (weight j)) kept ->
  sum (length kept) (fun j => f (say (length kept) (alphas kept) j) (y_hats kept j)) =
  total kept (fun j => f (weight j) (answers j)).
Proof.
  intros Each; pose proof (alphas_are_finite kept [] Each) as Fin; rewrite app_nil_r in Fin.
  unfold weight.
  rewrite <- (by_round kept (fun alpha => f (match alpha with Finite a => a | _ => 0 end))).
  apply sum_eq; intros j Hj; f_equal; unfold say.
  destruct (any_spec (length kept) (fun j => isinf (alphas kept j))) as [[l [Hl]]|].
  - specialize (Fin l Hl); cbv beta in Fin; now destruct (alphas kept l).
  - specialize (Fin j Hj); cbv beta in Fin; now destruct (alphas kept j).
Qed.

Lemma finite_prediction m K heaviest (kept : list round) i :
  kept <> [] -> (0 < K)%nat -> Forall (fun j => Round.alpha j = Finite (weight j)) kept ->
  let answer := predict m K heaviest kept i in
  (answer < K)%nat /\
  every_row K (fun c =>
    vote_for kept i c - TOLERANCE * sum_of_alphas kept <= vote_for kept i answer).
Proof.
  intros Some HK Each; pose proof (alphas_are_finite kept [] Each) as Fin; rewrite app_nil_r in Fin.
  pose proof (fun f => says_are_weights kept f Each) as Says.
  destruct (prediction_ties m K heaviest kept i) as [Known Ties]; [intros j Hj; left; auto|easy..|].
  split; [exact Known|]; intros c Hc; specialize (Ties c Hc); unfold votes_for, all_says in Ties.
  rewrite (Says (fun a _ => Rabs a)), !(Says (fun a h => if h i =? _ then a else 0)) in Ties.
  exact Ties.
Qed.

Lemma the_last_round (body : list round) j :
  alphas (body ++ [j]) (length body) = Round.alpha j /\
  y_hats (body ++ [j]) (length body) = answers j.
Proof. unfold alphas, y_hats; now induction body. Qed.

Lemma a_perfect_round_can_vote m K y w (body : list round) j :
  Forall (fun j => Round.alpha j = Finite (weight j)) body -> decides m K y w j ->
  can_vote (body ++ [j]).
Proof.
  intros Each Decides l; rewrite last_length; intros Hl.
  destruct (Nat.eq_dec l (length body)) as [->|];
    [right|left; apply alphas_are_finite; easy || lia].
  rewrite (proj1 (the_last_round body j)); now destruct Decides as [[-> _]|[-> _]].
Qed.

(* A perfect round has all the say, and gives all of it as a lead to each row that has weight. *)
Lemma perfect_lead m K y w (body : list round) j i :
  let kept := body ++ [j] in
  let votes := votes_for (length kept) (alphas kept) (y_hats kept) i in
  among m K y -> among m K (answers j) ->
  Forall (fun j => Round.alpha j = Finite (weight j)) body -> decides m K y w j ->
  (i < m)%nat -> w i <> 0 ->
  all_says (length kept) (alphas kept) = 1 /\
  every_row K (fun c => c <> y i -> votes (y i) - votes c = 1).
Proof.
  intros kept votes Hy Hj Fin Decides Hi Present.
  pose proof (a_perfect_round_can_vote m K y w body j Fin Decides) as Voters.
  destruct (the_last_round body j) as [Alpha Answers]; fold kept in Alpha, Answers.
  specialize (Hy i Hi); specialize (Hj i Hi); cbv beta in *.
  destruct (the_last_round_votes_alone kept i Voters _ (last_length _ _)) as [One Alone].
  { rewrite Alpha; now destruct Decides as [[-> _]|[-> _]]. }
  split; [exact One|]; intros c Hc Other; unfold votes; rewrite !Alone, Answers; unfold say.
  rewrite Alpha; destruct Decides as [[-> Rows]|(-> & Two & Rows)], (Rows i Hi); try easy;
    destruct (Nat.eqb_spec (answers j i) (y i)), (Nat.eqb_spec (answers j i) c); lia || lra.
Qed.

Lemma perfect_prediction m K heaviest y w (body : list round) j :
  among m K y -> among m K (answers j) ->
  Forall (fun j => Round.alpha j = Finite (weight j)) body -> decides m K y w j ->
  can_vote (body ++ [j]) /\
  every_row m (fun i => w i = 0 \/ predict m K heaviest (body ++ [j]) i = y i).
Proof.
  intros Hy Hj Each Decides.
  pose proof (a_perfect_round_can_vote m K y w body j Each Decides) as Voters.
  split; [exact Voters|]; intros i Hi; destruct (Req_dec (w i) 0); [now left|right].
  destruct (perfect_lead m K y w body j i) as [One Lead]; trivial; specialize (Hy i Hi).
  destruct (prediction_ties m K heaviest _ i Voters) as [Known Ties];
    [now destruct body|cbv beta in Hy; lia|].
  destruct (Nat.eq_dec (predict m K heaviest (body ++ [j]) i) (y i)) as [|Wrong]; [easy|].
  specialize (Ties _ Hy); specialize (Lead _ Known Wrong); pose proof tolerance_is_small.
  cbv beta in Ties; rewrite One in Ties; lra.
Qed.

Lemma bound_after_a_perfect_round body j :
  isinf (Round.alpha j) = true -> z_product (body ++ [j]) = 0.
Proof.
  intros Perfect; unfold z_product; induction body as [|? ? IH]; simpl; rewrite ?Perfect, ?IH; ring.
Qed.

Lemma no_error m w y final :
  every_row m (fun i => w i = 0 \/ final i = y i) -> weighted_error m w y final = 0.
Proof.
  intros Right; rewrite error_is, (sum_eq m _ (fun _ => 0)), sum_constant; [lra|].
  intros i Hi; destruct (Right i Hi), (Nat.eqb_spec (final i) (y i)); easy.
Qed.

(* Rounds with a finite alpha, and perhaps a perfect one after them. *)
Lemma the_kept_rounds m K y w rounds eta variant learn guard :
  let kept := fst (boost m K y w rounds eta variant learn guard) in
  distribution m w -> 0 < eta -> among m K y -> answers_among m K learn ->
  exists body,
    reweighs m y w body /\ Forall (fun j => Round.alpha j = Finite (weight j)) body /\
    every_row m (fun i => every_row K (fun c =>
      c <> y i -> lead body y i <= vote_for body i (y i) - vote_for body i c)) /\
    (kept = body \/ exists j, kept = body ++ [j] /\ among m K (answers j) /\ decides m K y w j).
Proof.
  intros kept Hw Heta Hy Hlearn.
  destruct (what_boost_keeps m K y eta variant (fun _ => among m K) rounds w learn guard Hw Heta)
    as (body & Rounds & Each & End); [intros; apply Hlearn|fold kept in End].
  exists body; repeat split; [exact Rounds|eapply Forall_impl, Each; intros j Hj; apply Hj| |].
  - intros i Hi c Hc Wrong; apply (lead_le_votes body y i c Wrong).
    eapply Forall_impl, Each; intros j (_ & [Sign|Two] & _ & Hj & _); [auto|right].
    specialize (Hj i Hi); specialize (Hy i Hi); cbv beta in *; lia.
  - destruct snd; try tauto; destruct End as (j & _ & End); eauto.
Qed.

(** Take any learner, any number of classes, either variant and any $\eta > 0$. Then the training
error of `predict`, on the rounds that `boost` keeps, is at most

$$
\exp \Bigl( \frac{\tau}{2} \sum_j |\alpha_j| \Bigr) \prod_j Z_j.
$$

Nothing is assumed of the learner's errors, and the precision guard may end the run at any round.
Rounds with a negative $\alpha_j$ are covered. After a perfect round the error is 0. The first
factor is the price of treating near ties in the vote as ties; $\tau$ is the
[tolerance](rules.md#tolerance).

Source: Freund and Schapire (1997), Theorems 6 and 10, with this package's rules. *)
Theorem boost_bound m K y w rounds eta variant learn guard heaviest :
  distribution m w -> 0 < eta ->
  among m K y -> answers_among m K learn ->
  let kept := fst (boost m K y w rounds eta variant learn guard) in
  can_vote kept /\
  weighted_error m w y (predict m K heaviest kept) <=
  exp (TOLERANCE * sum_of_alphas kept / 2) * z_product kept.
Proof.
  intros Hw Heta Hy Hlearn; cbv zeta.
  destruct (the_kept_rounds m K y w rounds eta variant learn guard Hw Heta Hy Hlearn)
    as (body & Rounds & Fin & Leads & [->|(j & -> & Hj & Decides)]).
  - split; [intros j Hj; left; rewrite <- (app_nil_r body); now apply alphas_are_finite|].
    destruct body as [|first later] eqn:Body.
    + unfold sum_of_alphas, z_product; cbn [total product];
        rewrite Rmult_0_r, exp_half_zero, Rmult_1_r.
      apply error_in_range, distribution_is_weights, Hw.
    + rewrite <- Body in *; apply error_bound; try assumption; intros i Hi Wrong.
      specialize (Hy i Hi); cbv beta in Hy.
      destruct (finite_prediction m K heaviest body i) as [Known Ties]; [congruence|lia|easy|].
      specialize (Ties (y i) Hy); specialize (Leads i Hi _ Known Wrong); cbv beta in Ties; lra.
  - destruct (perfect_prediction m K heaviest y w body j Hy Hj Fin Decides) as [Voters Right].
    split; [exact Voters|]; rewrite no_error, bound_after_a_perfect_round; [lra| |exact Right].
    now destruct Decides as [[-> _]|[-> _]].
Qed.

(* The price of near ties is small in each round, however large its alpha is. *)
Lemma factor_with_ties r gamma :
  0 < r < 1 -> 0 < gamma <= Rabs (1 / 2 - r) ->
  exp (TOLERANCE * Rabs (predictor_weight r 1) / 2) * z r (predictor_weight r 1) <=
  exp (- (2 * (gamma ^ 2 - TOLERANCE))).
Proof.
  intros Hr Edge; pose proof (exp_weight r Hr) as Odds; pose proof tolerance_is_small.
  pose proof (root_le_exp r Hr) as [_ Decay]; rewrite <- z_at_eta_one in Decay by exact Hr.
  set (alpha := predictor_weight r 1) in *; pose proof (z_positive r alpha ltac:(lra)) as Positive.
  assert (Two : exp (Rabs alpha / 2) * z r alpha <= exp 1).
  { pose proof (exp_ineq1_le 1); pose proof (exp_pos (alpha / 2)).
    destruct (exp_halves alpha) as [Square Inverse]; rewrite z_is; unfold Rabs; destruct Rcase_abs.
    - replace (_ * _) with ((1 - r + r * exp alpha) / exp alpha)
        by (rewrite Inverse, Square; field; lra).
      rewrite Odds; replace (_ / _) with (2 * r) by (field; lra); lra.
    - rewrite Odds; replace (_ * _) with (2 * (1 - r)) by (field; lra); lra. }
  rewrite <- (exp_ln _ Positive) in Two, Decay |- *; rewrite <- exp_plus in Two |- *; apply exp_le.
  assert (Logs : forall a b, exp a <= exp b -> a <= b)
    by (intros a b; pose proof (exp_order b a); lra).
  apply Logs in Two, Decay; rewrite <- (pow2_abs (1 / 2 - r)) in Decay.
  assert (Rabs (1 / 2 - r) <= 1 / 2) by (apply Rabs_le; lra).
  assert (ln (z r alpha) <= -2 * gamma ^ 2) by nra; assert (gamma ^ 2 <= 1 / 4) by nra.
  clear Logs Odds Decay; nra.
Qed.

Lemma k_of_two_classes variant : k_of variant 2 = 2.
Proof. destruct variant; [apply Rmax_right; simpl; lra|easy]. Qed.

(* Under any weights the error is this far below 1/2, or as far above it where a flip is allowed. *)
Definition has_an_edge m y variant (learn : learner) gamma :=
  forall t v, distribution m v ->
  let r := weighted_error m v y (learn t v) in
  r <= 1 / 2 - gamma \/ variant = Samme /\ r >= 1 / 2 + gamma.

(* If a round with the edge shrinks a bound at this rate, so does the whole run. *)
Lemma the_bound_falls m y w rounds variant learn guard s gamma rate :
  let run := boost m 2 y w rounds 1 variant learn guard in
  distribution m w -> has_an_edge m y variant learn gamma -> TOLERANCE < gamma ->
  (forall r, 0 < r < 1 -> gamma <= Rabs (1 / 2 - r) ->
   exp (s * Rabs (predictor_weight r 1) / 2) * z r (predictor_weight r 1) <= exp (- rate)) ->
  snd run <> Stop.precision ->
  exp (s * sum_of_alphas (fst run) / 2) * z_product (fst run) <= exp (- (INR rounds * rate)).
Proof.
  intros run Hw Edge Hs Shrinks Unguarded; pose proof tolerance_is_small.
  destruct (what_boost_keeps m 2 y 1 variant (fun v h => let r := weighted_error m v y h in
    gamma <= Rabs (1 / 2 - r) /\ ~ is_dropped 2 variant r) rounds w learn guard Hw Rlt_0_1)
    as (body & _ & Each & End); [|fold run in End].
  { intros t v Hv r; specialize (Edge t v Hv); cbv zeta in Edge; fold r in Edge.
    pose proof (error_in_range m v y (learn t v) (distribution_is_weights _ _ Hv)) as Hr.
    fold r in Hr; unfold is_dropped; rewrite k_of_two_classes; clearbody r; clear - Edge Hr Hs H.
    assert (TOLERANCE * Rmax r (1 - 1 / 2) <= TOLERANCE * 1)
      by (apply Rmult_le_compat_l, Rmax_lub; lra).
    unfold Rabs; do 2 destruct Rcase_abs; destruct Edge as [|[]]; (split; [lra|]);
      intros [|[]]; lra || tauto. }
  destruct (snd run); try easy; try now destruct End as (_ & v & h & [_ Kept] & Dropped).
  - destruct End as [-> <-]; rewrite k_of_two_classes in Each; clear - Each Shrinks.
    enough (0 <= z_product body /\ exp (s * sum_of_alphas body / 2) * z_product body <=
      exp (- (INR (length body) * rate))) by tauto.
    unfold sum_of_alphas, z_product.
    induction Each as [|j later (Hj & _ & v & [Far _] & Error) _ [Sign IH]];
      cbn [total product length].
    + rewrite Rmult_0_r, exp_half_zero, Rmult_0_l, Ropp_0, exp_0; lra.
    + destruct (factor_at_eta_one j Hj) as [Weight _], Hj as (-> & Hr & _); cbn [isinf].
      rewrite <- Error in Far; pose proof (z_positive (error j) (weight j) ltac:(lra)).
      pose proof (Shrinks (error j) Hr Far) as Factor.
      rewrite <- Weight in Factor; split; [apply Rmult_le_pos; lra|].
      rewrite S_INR, Rmult_plus_distr_l, Rdiv_plus_distr, Rmult_plus_distr_r, Rmult_1_l.
      rewrite Ropp_plus_distr, !exp_plus.
      eapply Rle_trans, Rmult_le_compat, Factor; [..|exact IH]; [lra|..];
        apply Rmult_le_pos; auto using Rlt_le, exp_pos.
  - destruct End as (j & v & -> & _ & Decides).
    rewrite bound_after_a_perfect_round by now destruct Decides as [[-> _]|[-> _]].
    rewrite Rmult_0_r; left; apply exp_pos.
Qed.

(** Take two classes, $m$ rows of equal weight and $\eta = 1$. Suppose that under any weights the
learner has an edge $\gamma$, with $\gamma^2 > \tau$: its error is at most $\frac12 - \gamma$, or
under `"samme"` at least $\frac12 + \gamma$. Then `predict` gets every training row right, if
`boost` may run more than

$$
\frac{\log m}{2 (\gamma^2 - \tau)}
$$

rounds and the precision guard does not stop it.

Source: Freund and Schapire (1997), Eq. (23), with this package's rules. *)
Theorem weak_to_strong m y w rounds variant learn guard heaviest gamma :
  distribution m w -> every_row m (fun i => w i = 1 / INR m) ->
  among m 2 y -> answers_among m 2 learn ->
  0 < gamma -> TOLERANCE < gamma ^ 2 ->
  (forall t v, distribution m v ->
   let r := weighted_error m v y (learn t v) in
   r <= 1 / 2 - gamma \/ variant = Samme /\ r >= 1 / 2 + gamma) ->
  INR rounds > ln (INR m) / (2 * (gamma ^ 2 - TOLERANCE)) ->
  let run := boost m 2 y w rounds 1 variant learn guard in
  snd run <> Stop.precision ->
  every_row m (fun i => predict m 2 heaviest (fst run) i = y i).
Proof.
  intros Hw Uniform Hy Hlearn Hgamma Clear Edge Long run Unguarded; pose proof tolerance_is_small.
  apply (no_row_is_wrong m w y _ (2 * (gamma ^ 2 - TOLERANCE)) (INR rounds)); try assumption;
    [lra|].
  eapply Rle_trans; [apply boost_bound; assumption || lra|]; fold run.
  apply the_bound_falls with (gamma := gamma); trivial; [|intros; apply factor_with_ties; lra].
  destruct (Rle_lt_dec gamma 1); nra.
Qed.
