(* The theorems about AdaBoost.M2, Real AdaBoost and the graded round that R2 shares. *)
Require Export GradedLoop.
From Coq Require Import FunctionalExtensionality.

(** With a loss in $[0, 1]$ for each weight, $r$ is the weighted mean loss, $\alpha$ is (2), and
each weight is multiplied by $\exp(\alpha \ell_i)$.

- On losses of 0 and 1 this is the round of (1) to (3), at $r = 0$ and $r = 1$ too.
- The losses $1 - \ell_i$ give $1 - r$, $-\alpha$ and the same next weights.
- Run it in the loop, with any learner and any stops. If no round is perfect, the rows with
  $\sum_j \alpha_j \ell_{ij} \ge \frac12 \sum_j \alpha_j$ have an initial weight of at most
  $\prod_j Z_j$.

Source: Freund and Schapire (1997), Figure 2 and Theorem 6. *)
Theorem graded_step m w eta :
  distribution m w ->
  (forall y y_hat,
   graded_step m w (fun i => if y_hat i =? y i then 0 else 1) eta = step m w y y_hat eta 2) /\
  (forall loss r alpha next_w,
   are_losses m loss -> graded_step m w loss eta = (r, Finite alpha, next_w) ->
   graded_step m w (fun i => 1 - loss i) eta = (1 - r, Finite (- alpha), next_w)) /\
  (forall Y A (losses : Y -> A -> nat -> R) y k variant rounds learn guard,
   let kept := graded_loop m losses y eta k variant w rounds learn guard in
   let excess i :=
     add_up kept (fun j => finite_alpha j * (losses y (Round.predictor j) i - 1 / 2)) in
   (forall t w, are_losses m (losses y (learn t w))) -> Forall is_finite kept ->
   sum m (fun i => if at_most 0 (excess i) then w i else 0) <= all_zs kept).
Proof.
  intros Hw; pose proof (distribution_is_weights _ _ Hw) as Weights; split; [|split].
  - intros y y_hat; set (loss := fun i => if y_hat i =? y i then 0 else 1).
    assert (Losses : are_losses m loss) by (intros i _; unfold loss; destruct (_ =? _); lra).
    pose proof (graded_step_cases m w loss eta Weights Losses) as Graded.
    replace (sum m _ / sum m w) with (weighted_error m w y y_hat) in Graded
      by (rewrite error_is; f_equal; apply sum_eq; intros i _;
          unfold loss; destruct (_ =? _); ring).
    destruct Graded as [[Hr ->]|[[Hr ->]|[Hr ->]]],
      (step_cases m w y y_hat eta 2 Weights) as [[Is ->]|[[Is ->]|[Is ->]]]; trivial; try lra.
    rewrite no_extra_term; unfold tilt, update_weights, loss; do 2 f_equal.
    apply functional_extensionality; intros i.
    destruct (_ =? _); now rewrite ?Rmult_0_r, ?exp_0, ?Rmult_1_r.
  - intros loss r alpha next_w Losses.
    assert (Opposite : are_losses m (fun i => 1 - loss i))
      by (intros i Hi; destruct (Losses i Hi); lra).
    pose proof (graded_step_cases m w _ eta Weights Losses) as Plain.
    pose proof (graded_step_cases m w _ eta Weights Opposite) as Flipped; cbv beta in Flipped.
    rewrite opposite_error in Flipped by exact Hw; rewrite (proj2 Hw) in *.
    replace ((1 - sum m _) / 1) with (1 - sum m (fun i => w i * loss i) / 1) in Flipped by field.
    destruct Plain as [[Hr ->]|[[Hr ->]|[Hr ->]]]; intros [= <- <- <-].
    destruct Flipped as [[Is _]|[[Is _]|[_ ->]]]; [lra|lra|]; rewrite opposite_weight by exact Hr.
    f_equal; apply functional_extensionality; intros i; set (alpha := predictor_weight _ _).
    apply (tilt_ignores_a_constant _ _ _ _ (- alpha)); [exact Hw|intros; ring].
  - intros Y A losses y k variant rounds learn guard kept excess Losses Fin.
    destruct (what_the_graded_loop_keeps m losses y eta k variant _ (fun _ H => H) rounds w learn
      guard Hw Losses) as (body & Chain & _ & End); fold kept in End.
    destruct End as [<-|(last & Kept & _ & Perfect)].
    + rewrite finite_zs, <- (Rmult_1_l (multiply _ _)), <- exp_0 by exact Fin.
      eapply graded_tail; [exact Hw|exact Chain|]; intros i _.
      destruct (at_most_spec 0 (excess i)); [right; rewrite Ropp_0|]; auto.
    + rewrite Kept in Fin; apply Forall_app, proj2, Forall_inv in Fin; unfold is_finite in Fin.
      destruct Perfect as [[Alpha _]|[Alpha _]]; congruence.
Qed.

(** For any learner and any $K \ge 2$, the training error of `boost_m2`'s prediction is at most

$$
(K - 1) \exp \Bigl( \frac{\tau}{2} \sum_j |\alpha_j| \Bigr) \prod_j Z_j.
$$

At $\eta = 1$ each $Z_j$ is $2 \sqrt{r_j (1 - r_j)}$. Rounds with a pseudo-loss above $\frac12$ are
covered, and after a perfect round the error is 0. The factor with $\tau$ is the price of treating
near ties in the vote as ties.

Source: at $\eta = 1$, Freund and Schapire (1997), Theorem 11. *)
Theorem m2_bound m K y d rounds eta learn guard heaviest :
  (2 <= K)%nat -> are_weights m d -> among m K y -> (heaviest < K)%nat ->
  (forall t w, every_row K (fun c => are_losses m (learn t w c))) ->
  let kept := fst (boost_m2 m K y d rounds eta learn guard) in
  weighted_error m d y (graded_predict m K heaviest (m2_ballot K) kept) <=
    exp (TOLERANCE * all_alphas kept / 2) * m2_reported K kept /\
  (eta = 1 -> Forall is_finite kept ->
   all_zs kept = multiply kept (fun j => 2 * sqrt (Round.r j * (1 - Round.r j)))).
Proof.
  intros HK Hd Hy Heaviest Hlearn kept; pose proof (le_INR _ _ HK) as Classes; simpl in Classes.
  replace (_ * m2_reported K kept)
    with ((INR K - 1) * (exp (TOLERANCE * all_alphas kept / 2) * all_zs kept))
    by (unfold m2_reported; ring).
  destruct (first_pair_weights m K d y HK Hd Hy) as [Hw Shares]; set (w := normalize _ _) in *.
  set (allowed := fun h : grades => every_row K (fun c => are_losses m (h c))).
  destruct (what_the_graded_loop_keeps (K * m) (pseudo_losses m K) y eta 2 (Variant.make 2 true)
    allowed (pseudo_losses_in_range m K y Hy) rounds w learn guard Hw Hlearn)
    as (body & Chain & Ordinary & End).
  change (graded_loop _ _ _ _ _ _ _ _ _ _) with kept in End.
  pose proof (ordinary_is_finite _ _ Ordinary) as Fin.
  rewrite error_is, <- sum_divide; destruct End as [->|(last & -> & Allowed & Perfect)]; split.
  - set (final := graded_predict _ _ _ _ _); rewrite finite_zs by exact Fin.
    rewrite (sum_eq m _ (fun i => if final i =? y i then 0 else d i / sum m d))
      by (intros i _; destruct (_ =? _); unfold Rdiv; ring).
    eapply (pairs_bound _ _ _ m K (K * m) (fun p => p mod m) (fun p => p / m)%nat y
      (fun j i c => Round.predictor j c i)); [lra|exact Hw|exact Chain| |].
    + apply Forall_forall; intros j _; now apply pseudo_loss_is.
    + intros i Hi Wrong.
      destruct (graded_prediction m K heaviest (m2_ballot K)
        (fun j c => finite_alpha j * Round.predictor j c i) body i Heaviest Fin) as [Class Ties];
        [intros j c; apply finite_m2_ballot|fold final in Class, Ties].
      split; [exists (final i * m + i)%nat|exact (Ties _ (Hy i Hi))].
      rewrite <- (Nat.div_unique _ m (final i) i), <- (Nat.mod_unique _ m (final i) i) by lia.
      repeat split; [nia|now apply Shares].
  - intros -> _; rewrite finite_zs by exact Fin; eapply multiply_ext, Forall_impl, Ordinary.
    intros j [Hr Alpha]; unfold finite_alpha; rewrite Alpha; now apply z_at_eta_one.
  - rewrite perfect_zs, !Rmult_0_r by now destruct Perfect as [[-> _]|[-> _]].
    apply Rle_trans with (sum m (fun _ => 0)); [|rewrite sum_constant; lra].
    apply sum_le; intros i Hi.
    destruct Hd as [Signs Total], (Signs i Hi) as [Positive| <-];
      [|destruct (_ =? _); unfold Rdiv; lra].
    rewrite (a_perfect_m2_round m K heaviest body last (y i) i HK (Hy i Hi) Fin), Nat.eqb_refl;
      [unfold Rdiv; lra|].
    destruct Perfect as [[Alpha Pairs]|[Alpha Pairs]]; [left|right]; (split; [exact Alpha|]);
      intros c Hc Other; specialize (Pairs (c * m + i)%nat ltac:(nia)); cbv beta in Pairs;
      rewrite Shares, pseudo_loss_is, <- (Nat.div_unique _ m c i), <- (Nat.mod_unique _ m c i)
        in Pairs by (trivial; nia);
      specialize (Pairs ltac:(repeat apply Rdiv_lt_0_compat; lra));
      destruct (Allowed c Hc i Hi), (Allowed _ (Hy i Hi) i Hi); lra.
  - intros _ Last%Forall_app%proj2%Forall_inv; unfold is_finite in Last.
    destruct Perfect as [[Alpha _]|[Alpha _]]; congruence.
Qed.

(** For any learner and any smoothing $s$, the training error of `boost_real`'s prediction is at
most $\exp(\frac{\tau}{2} T \eta)$ times the product of the normalisers of its $T$ rounds.
Given two positive weights $W_-$ and $W_+$, `real_vote` returns
$f = \frac12 \log \frac{W_+ + s}{W_- + s}$.
With $s = 0$, that makes $W_+ \exp(-f) + W_- \exp(f)$ equal to $2 \sqrt{W_+ W_-}$, and no
other $f$ makes it less.

Source: the bound is usually credited to Schapire and Singer (1999). *)
Theorem real_bound m y w rounds eta s learn guard heaviest :
  distribution m w -> among m 2 y -> (heaviest < 2)%nat ->
  let kept := boost_real m y w rounds eta s learn guard in
  weighted_error m w y (graded_predict m 2 heaviest (real_ballot m s) kept) <=
    exp (TOLERANCE * (INR (length kept) * Rabs eta) / 2) * real_reported m y eta kept /\
  forall (p : grades) i other,
    let part f := p 1%nat i * exp (- f) + p 0%nat i * exp f in
    0 < p 0%nat i -> 0 < p 1%nat i -> 0 <= s ->
    real_vote m 2 p s i = ln ((p 1%nat i + s) / (p 0%nat i + s)) / 2 /\
    part (real_vote m 2 p 0 i) = 2 * sqrt (p 1%nat i * p 0%nat i) /\
    part (real_vote m 2 p 0 i) <= part other.
Proof.
  intros Hw Hy Heaviest kept; split.
  - destruct (what_real_adaboost_keeps m w (signs y) eta s learn guard rounds 0 w)
      as [Chain Alphas].
    change (real_collect _ _ _ _) with kept in Chain, Alphas; clearbody kept.
    assert (Fin : Forall is_finite kept)
      by (eapply Forall_impl, Alphas; unfold is_finite, finite_alpha; now intros j ->).
    replace (INR (length kept) * Rabs eta) with (all_alphas kept).
    2: { clear - Alphas; unfold all_alphas; induction Alphas as [|j later Hj _ IH]; [simpl; ring|].
         cbn [length]; rewrite S_INR; simpl; rewrite IH; unfold finite_alpha; rewrite Hj; ring. }
    unfold real_reported; rewrite error_of_distribution by exact Hw.
    eapply tilted_tail; [exact Hw|exact Chain|].
    set (f (j : Round.t grades weights) := real_vote m 2 (Round.predictor j) s).
    intros i Hi; set (sign := fun c => if c =? 0 then -1 else 1).
    destruct (graded_prediction m 2 heaviest (real_ballot m s)
      (fun j c => sign c * (finite_alpha j * f j i)) kept i Heaviest Fin)
      as [Class Ties].
    { intros j c _; unfold real_ballot, sign, f; destruct (c =? 0); ring. }
    set (final := graded_predict _ _ _ _ _ i) in *; specialize (Hy i Hi); specialize (Ties _ Hy).
    destruct (Nat.eqb_spec final (y i)); [now left|right; split; [reflexivity|]].
    assert (Sums : forall c, (c < 2)%nat ->
      add_up kept (fun j => sign c * (finite_alpha j * f j i)) =
      (if c =? y i then -1 else 1) *
      add_up kept (fun j => - eta * signs y i * f j i)).
    { clear - Alphas Hy; cbv beta in Hy; intros c Hc.
      induction Alphas as [|j later Hj _ IH]; simpl; [ring|].
      rewrite IH; unfold finite_alpha, signs, sign; rewrite Hj.
      destruct c as [|[|]], (y i) as [|[|]]; simpl; lia || ring. }
    cbv beta in Ties; rewrite !Sums, Nat.eqb_refl in Ties by assumption.
    destruct (Nat.eqb_spec final (y i)); [contradiction|unfold f in Ties; lra].
  - intros p i other part Minus Plus Hs.
    assert (Vote : forall t, 0 <= t ->
      real_vote m 2 p t i = ln ((p 1%nat i + t) / (p 0%nat i + t)) / 2).
    { intros; unfold real_vote, Rdiv; rewrite ln_mult, ln_Rinv; try apply Rinv_0_lt_compat; lra. }
    rewrite !Vote, !Rplus_0_r by lra; unfold part.
    destruct (branch_vote _ _ other Plus Minus) as [-> Least]; auto.
Qed.

(* Three rows, each of its own class. The predictor finds class 0 plausible on the first row, and
   the other two on the others. M2 keeps its round, with the pseudo-loss 1/6. *)
Example m2_bound_is_not_vacuous :
  let h c i := if Bool.eqb (c =? 0) (i =? 0) then 1 else 0 in
  let kept := fst (boost_m2 3 3 (fun i => i) (fun _ => 1) 1 1 (fun _ _ => h) (fun _ => false)) in
  are_weights 3 (fun _ => 1) /\ among 3 3 (fun i => i) /\
  every_row 3 (fun c => are_losses 3 (h c)) /\
  map Round.r kept = [1 / 6].
Proof.
  intros h kept; repeat split; try (unfold h; destruct Bool.eqb; lra); try easy;
    [intros i _; lra|simpl; lra|].
  set (w := normalize 9 (pair_weights 3 3 (fun _ => 1) (fun i => i) (fun c => c))).
  pose proof (one_pass (m2_step 3 3) (fun _ _ => h) (fun _ => false) w (fun i => i) 1 2
    (Variant.make 2 true) 0) as Pass.
  assert (Step : exists alpha next_w,
    m2_step 3 3 w (fun i => i) h 1 2 = (1 / 6, Finite alpha, next_w)).
  { unfold m2_step, PyGraded.graded_step; replace (sum _ _ / sum _ w) with (1 / 6)
      by (unfold w, normalize, pair_weights, pseudo_losses, is_true_label, ravel, h; simpl; field).
    destruct (equal_spec (1 / 6) 0), (equal_spec (1 / 6) 1); try lra; eauto. }
  destruct Step as (alpha & next_w & Step); cbv beta zeta in Pass; rewrite Step in Pass.
  apply (f_equal fst) in Pass; change (fst (collect _ 1 _)) with kept in Pass at 1.
  rewrite Pass; cbn [Variant.k Variant.flips negb]; rewrite andb_false_r.
  replace (1 - 1 / INR 2) with (1 / 2) by (simpl; field); pose proof tolerance_is_small.
  destruct (isclose_spec (1 / 6) (1 / 2)) as [Close|]; [lra|lra| |reflexivity].
  rewrite Rmax_right, Rabs_left in Close; lra.
Qed.
