(* One round. "step ... = (r, Finite alpha, next_w)" names its results, and says that 0 < r < 1. *)
Require Export Equations PyStep PythonFacts.

(* The round's three cases. No other proof unfolds [step]. *)
Lemma step_cases m w y y_hat eta k :
  are_weights m w ->
  let r := weighted_error m w y y_hat in
  let alpha := predictor_weight r eta + eta * ln (k - 1) in
  r = 0 /\ step m w y y_hat eta k = (r, Infinity, w) \/
  r = 1 /\ step m w y y_hat eta k = (r, MinusInfinity, w) \/
  0 < r < 1 /\
  step m w y y_hat eta k = (r, Finite alpha, normalize m (update_weights m w y y_hat alpha)).
Proof.
  intros Hw r alpha; pose proof (error_in_range m w y y_hat Hw) as Hr; unfold step;
    fold r in Hr |- *.
  destruct (equal_spec r 0) as [Zero|]; [left; rewrite ?Zero; easy|right].
  destruct (equal_spec r 1) as [One|]; [left; rewrite ?One; easy|right].
  split; [lra|reflexivity].
Qed.

Lemma finite_step m w y y_hat eta k r alpha next_w :
  are_weights m w -> step m w y y_hat eta k = (r, Finite alpha, next_w) ->
  r = weighted_error m w y y_hat /\ 0 < r < 1 /\
  alpha = predictor_weight r eta + eta * ln (k - 1) /\
  next_w = normalize m (update_weights m w y y_hat alpha).
Proof.
  intros Hw; destruct (step_cases m w y y_hat eta k Hw) as [[_ ->]|[[_ ->]|[Hr ->]]];
    intros [= <- <- <-]; auto.
Qed.

Lemma no_extra_term alpha eta : alpha + eta * ln (2 - 1) = alpha.
Proof. replace (2 - 1) with 1 by ring; rewrite ln_1; ring. Qed.

Section OneRound.
  Variables (m : nat) (w next_w : weights) (y y_hat : labels) (eta r alpha : R).

  Theorem shares_grow k i :
    are_weights m w ->
    step m w y y_hat eta k = (r, Finite alpha, next_w) ->
    let before := normalize m w i in
    (w i > 0 -> (next_w i > before <-> if y_hat i =? y i then alpha < 0 else alpha > 0)) /\
    (w i > 0 -> (next_w i < before <-> if y_hat i =? y i then alpha > 0 else alpha < 0)) /\
    (w i = 0 -> next_w i = 0).
  Proof.
    intros Hw Step; destruct (finite_step _ _ _ _ _ _ _ _ _ Hw Step) as (Error & Hr & _ & ->).
    pose proof (new_total_positive m w y y_hat Hw alpha) as Total; pose proof (proj2 Hw).
    rewrite next_weight by exact Hw; unfold normalize; rewrite <- Error in *.
    set (total := 1 - r + r * exp alpha) in *; set (q := w i / sum m w / total).
    replace (w i / sum m w) with (q * total) by (unfold q; field; lra).
    replace (_ / total) with (q * if y_hat i =? y i then 1 else exp alpha) by (field; lra).
    assert (Positive : w i > 0 -> 0 < q * r /\ 0 < q * (1 - r)).
    { intros; assert (0 < q) by (repeat apply Rdiv_lt_0_compat; lra); nra. }
    cbv zeta; split; [|split]; intros Hi; [| |unfold q; rewrite Hi; field; lra];
      destruct (Positive Hi); unfold total;
      destruct (exp_against_one alpha) as [|[|]], (y_hat i =? y i); split; nra.
  Qed.

  Theorem half_error :
    are_weights m w ->
    step m w y y_hat eta 2 = (r, Finite alpha, next_w) ->
    (weighted_error m next_w y y_hat = 1 / 2 <-> eta = 1 \/ r = 1 / 2).
  Proof.
    intros Hw Step; destruct (finite_step _ _ _ _ _ _ _ _ _ Hw Step) as (Error & Hr & Alpha & ->).
    rewrite no_extra_term, weight_scales in Alpha; pose proof (proj2 Hw).
    pose proof (new_total_positive m w y y_hat Hw alpha) as Total; rewrite <- Error in Total.
    set (total := 1 - r + r * exp alpha) in *.
    replace (weighted_error _ _ _ _) with (r * exp alpha / total).
    2:{ rewrite error_of_distribution by apply next_is_distribution, Hw.
        rewrite (two_parts m w y y_hat (exp alpha / total / sum m w) 0), <- Error;
          [field; lra|lra|].
        intros i _; rewrite next_weight, <- Error by exact Hw; fold total.
        destruct (y_hat i =? y i); field; lra. }
    pose proof (times_inverse (r * exp alpha) total ltac:(lra)) as Share.
    assert (Odds : r * exp (predictor_weight r 1) = 1 - r)
      by (rewrite exp_weight by lra; field; lra).
    destruct (vote_sign r 1 Hr Rlt_0_1) as (_ & Zero & _); split; intros Half.
    - assert (alpha = predictor_weight r 1)
        by (apply exp_inv; rewrite Half in Share; unfold total in Share; nra).
      destruct (Req_dec eta 1); [auto|right; apply Zero; nra].
    - assert (Same : alpha = predictor_weight r 1) by (destruct Half as [->|Half%Zero]; nra).
      unfold total; rewrite Same, Odds; field; lra.
  Qed.

  Lemma flipped_round :
    are_weights m w -> among m 2 y -> among m 2 y_hat ->
    step m w y y_hat eta 2 = (r, Finite alpha, next_w) ->
    let flipped i := (1 - y_hat i)%nat in
    exists flipped_w,
      step m w y flipped eta 2 = (1 - r, Finite (- alpha), flipped_w) /\
      every_row m (fun i =>
        flipped_w i = next_w i /\
        (if flipped i =? 1 then - alpha else alpha) = (if y_hat i =? 1 then alpha else - alpha)).
  Proof.
    intros Hw Hy Hhat Step flipped.
    destruct (finite_step _ _ _ _ _ _ _ _ _ Hw Step) as (Error & Hr & Alpha & ->).
    pose proof (proj2 Hw); pose proof (exp_pos alpha).
    assert (Swap : forall i c, (i < m -> c < 2 -> (flipped i =? c) = negb (y_hat i =? c))%nat).
    { intros i c Hi Hc; specialize (Hhat i Hi); unfold flipped.
      destruct (Nat.eqb_spec (1 - y_hat i) c), (Nat.eqb_spec (y_hat i) c); simpl in Hhat;
        easy || lia. }
    assert (Flipped : weighted_error m w y flipped = 1 - r).
    { rewrite error_is, (two_parts m w y y_hat 0 1), <- Error; [field; lra|lra|].
      intros i Hi; rewrite Swap by auto; destruct (y_hat i =? y i); simpl; ring. }
    assert (Opposite : predictor_weight (1 - r) eta = - alpha).
    { rewrite Alpha, no_extra_term; unfold predictor_weight.
      replace ((1 - (1 - r)) / (1 - r)) with (/ ((1 - r) / r)) by (field; lra).
      rewrite ln_Rinv by apply odds_positive, Hr; ring. }
    destruct (step_cases m w y flipped eta 2 Hw) as [[]|[[]|[_ ->]]]; try lra.
    rewrite no_extra_term, Flipped, Opposite; eexists; split; [reflexivity|]; intros i Hi.
    rewrite !next_weight, Flipped, <- Error, !Swap, exp_Ropp by auto; split.
    - destruct (y_hat i =? y i); simpl; field; nra.
    - destruct (y_hat i =? 1); reflexivity.
  Qed.

  Theorem conventions_agree :
    are_weights m w -> among m 2 y -> among m 2 y_hat ->
    step m w y y_hat 1 2 = (r, Finite alpha, next_w) ->
    let beta_form i := w i * if y_hat i =? y i then r / (1 - r) else 1 in
    let signed_form i := w i * exp (- alpha / 2 * (2 * INR (y i) - 1) * (2 * INR (y_hat i) - 1)) in
    every_row m (fun i =>
      normalize m beta_form i = next_w i /\ normalize m signed_form i = next_w i).
  Proof.
    intros Hw Hy Hhat Step beta_form signed_form i Hi; pose proof (proj2 Hw).
    destruct (finite_step _ _ _ _ _ _ _ _ _ Hw Step) as (Error & Hr & Alpha & ->).
    rewrite no_extra_term in Alpha; rewrite next_weight by exact Hw.
    assert (Signed : every_row m (fun i =>
      signed_form i = w i * if y_hat i =? y i then exp (- alpha / 2) else exp (alpha / 2))).
    { intros j Hj; specialize (Hy j Hj); specialize (Hhat j Hj); unfold signed_form; cbv beta in *.
      destruct (y j) as [|[|]], (y_hat j) as [|[|]]; try lia; simpl; do 2 f_equal; field. }
    split.
    - rewrite (normalized_parts m w y y_hat Hw 1 (r / (1 - r))), <- Error by easy.
      unfold beta_form; rewrite Alpha, exp_weight by lra; destruct (y_hat i =? y i); field; nra.
    - rewrite (normalized_parts m w y y_hat Hw _ _ _ i Signed), (Signed i Hi), <- Error.
      destruct (exp_halves alpha) as [-> ->]; pose proof (exp_pos (alpha / 2)).
      assert (0 < exp (alpha / 2) * exp (alpha / 2)) by nra; destruct (y_hat i =? y i); field; nra.
  Qed.
End OneRound.

Lemma samme_weight_sign r eta k :
  0 < r < 1 -> 0 < eta -> 2 <= k ->
  let alpha := predictor_weight r eta + eta * ln (k - 1) in
  (alpha > 0 <-> r < 1 - 1 / k) /\ (alpha = 0 <-> r = 1 - 1 / k).
Proof.
  intros Hr Heta Hk alpha; pose proof (times_inverse 1 k ltac:(lra)).
  assert (Line : 0 < 1 - 1 / k < 1) by nra.
  assert (Zero : eta * ln (k - 1) = - predictor_weight (1 - 1 / k) eta).
  { unfold predictor_weight; replace (_ / (1 - 1 / k)) with (/ (k - 1)) by (field; lra).
    rewrite ln_Rinv by lra; ring. }
  unfold alpha; rewrite Zero; destruct (Rtotal_order r (1 - 1 / k)) as [Low|[->|High]].
  - pose proof (weight_falls eta r (1 - 1 / k)); lra.
  - lra.
  - pose proof (weight_falls eta (1 - 1 / k) r); lra.
Qed.

Theorem samme_sign m w y y_hat eta k :
  are_weights m w -> 0 < eta -> 2 <= k ->
  let r := weighted_error m w y y_hat in
  let alpha := eta * (ln ((1 - r) / r) + ln (k - 1)) in
  0 < r < 1 ->
  step m w y y_hat eta k = (r, Finite alpha, normalize m (update_weights m w y y_hat alpha)) /\
  (alpha > 0 <-> r < 1 - 1 / k) /\
  (alpha = 0 <-> r = 1 - 1 / k) /\
  (k = 2 -> alpha = predictor_weight r eta).
Proof.
  intros Hw Heta Hk r alpha Hr.
  replace alpha with (predictor_weight r eta + eta * ln (k - 1))
    by (unfold alpha, predictor_weight; ring).
  split; [|rewrite <- and_assoc; split].
  - destruct (step_cases m w y y_hat eta k Hw) as [[]|[[]|[_ Step]]];
      [unfold r in Hr; lra..|exact Step].
  - apply samme_weight_sign; assumption.
  - intros ->; apply no_extra_term.
Qed.
