(* What the extensions' loops keep, and how their ensembles vote. *)
Require Export Graded Stops Vote ExtensionWiring.

(* The words in which the theorems are stated. An infinite alpha has no finite part. *)
Definition finite_alpha {P A} (j : Round.t P A) :=
  match Round.alpha j with Finite alpha => alpha | _ => 0 end.
Definition all_alphas {P A} (run : list (Round.t P A)) :=
  add_up run (fun j => Rabs (finite_alpha j)).
Definition all_zs {P A} (run : list (Round.t P A)) :=
  multiply run (fun j => if isinf (Round.alpha j) then 0 else z (Round.r j) (finite_alpha j)).

(* The last of the bounds that training_bounds reports. *)
(* Python extensions.ensembles._m2_bounds
@training_bounds.register
def _m2_bounds(ensemble):
    return (len(ensemble.classes) - 1) * running_product(z_by_round(ensemble))
*)
Definition m2_reported K (run : list (Round.t grades grades)) := (INR K - 1) * all_zs run.
(* Python extensions.ensembles._real_bounds
@training_bounds.register
def _real_bounds(ensemble):
    return running_product(ensemble.normalizers)
*)
Definition real_reported m y eta run := multiply run (normalizer m (signs y) eta).

Definition are_losses m (loss : nat -> R) := every_row m (fun i => 0 <= loss i <= 1).

Definition is_finite {P A} (j : Round.t P A) := Round.alpha j = Finite (finite_alpha j).

Lemma graded_step_cases m w loss eta :
  are_weights m w -> are_losses m loss ->
  let r := sum m (fun i => w i * loss i) / sum m w in
  let alpha := predictor_weight r eta in
  r = 0 /\ graded_step m w loss eta = (r, Infinity, w) \/
  r = 1 /\ graded_step m w loss eta = (r, MinusInfinity, w) \/
  0 < r < 1 /\ graded_step m w loss eta = (r, Finite alpha, tilt m w (fun i => alpha * loss i)).
Proof.
  intros [Signs Total] Losses r alpha; unfold graded_step; fold r.
  assert (0 <= r <= 1).
  { assert (0 <= sum m (fun i => w i * loss i) <= sum m w).
    { split; [apply sum_not_negative|apply sum_le]; intros i Hi;
        specialize (Signs i Hi); specialize (Losses i Hi); cbv beta in *; nra. }
    assert (r * sum m w = sum m (fun i => w i * loss i)) by (apply times_inverse; lra); nra. }
  destruct (equal_spec r 0); [now left|right]; destruct (equal_spec r 1); [now left|right].
  split; [lra|reflexivity].
Qed.

Lemma no_weighted_loss m w loss :
  every_row m (fun i => 0 <= w i /\ 0 <= loss i) -> sum m (fun i => w i * loss i) = 0 ->
  every_row m (fun i => 0 < w i -> loss i = 0).
Proof.
  intros Signs Zero i Hi Positive.
  assert (Terms : every_row m (fun i => 0 <= w i * loss i))
    by (intros j Hj; destruct (Signs j Hj); nra).
  pose proof (row_le_sum _ _ Terms i Hi); destruct (Signs i Hi); cbv beta in *; nra.
Qed.

Section Loop.
  Context {Y A : Type} (m : nat) (losses : Y -> A -> nat -> R) (y : Y) (eta k : R).
  Variables (variant : Variant.t) (allowed : A -> Prop).
  Hypothesis Hlosses : forall answers, allowed answers -> are_losses m (losses y answers).

  Definition graded_loop w rounds (learn : nat -> weights -> A) guard :=
    let step w y y_hat eta (k : R) := graded_step m w (losses y y_hat) eta in
    let run limit := adaboost limit 0 (with_answers learn) w y eta k (guarded guard step) in
    fst (collect run rounds variant).

  Let loss (j : Round.t A A) := losses y (Round.predictor j).

  Definition is_ordinary (j : Round.t A A) :=
    0 < Round.r j < 1 /\ Round.alpha j = Finite (predictor_weight (Round.r j) eta).

  Definition is_perfect (w : weights) (j : Round.t A A) :=
    allowed (Round.predictor j) /\
    (Round.alpha j = Infinity /\ every_row m (fun i => 0 < w i -> loss j i = 0) \/
     Round.alpha j = MinusInfinity /\ every_row m (fun i => 0 < w i -> loss j i = 1)).

  Lemma what_the_graded_loop_keeps rounds : forall w learn guard,
    distribution m w -> (forall t w, allowed (learn t w)) ->
    let kept := graded_loop w rounds learn guard in
    exists body,
      chained (graded loss Round.r finite_alpha m) w body /\ Forall is_ordinary body /\
      (kept = body \/ exists last, kept = body ++ [last] /\ is_perfect w last).
  Proof.
    induction rounds as [|rounds IH]; intros w learn guard Hw Hlearn;
      [exists []; simpl; auto|].
    cbv zeta; unfold graded_loop; cbv zeta.
    set (step := fun w y y_hat eta (k : R) => graded_step m w (losses y y_hat) eta).
    pose proof (one_pass step learn guard w y eta k variant rounds) as Pass.
    pose proof (Hlosses _ (Hlearn O w)) as Losses.
    pose proof (graded_step_cases m w _ eta (distribution_is_weights _ _ Hw) Losses) as Cases.
    set (now := losses y (learn O w)) in *; set (r := sum m (fun i => w i * now i)) in *.
    replace (r / sum m w) with r in Cases by (rewrite (proj2 Hw); field); cbv zeta in Cases, Pass.
    change (step w y (learn O w) eta k) with (graded_step m w now eta) in Pass.
    destruct Cases as [[Hr Step]|[[Hr Step]|[Hr Step]]]; rewrite Step in Pass; rewrite Pass;
      clear Pass Step; (destruct (guard O); [|destruct isclose; [|destruct (_ && _)]]);
      try (exists []; simpl; now auto); cbn [isinf fst].
    - exists []; repeat split; auto; right; eexists; split; [reflexivity|].
      split; [apply Hlearn|left]; split; [reflexivity|]; apply no_weighted_loss; [|exact Hr].
      intros i Hi; split; [now apply Hw|now apply Losses].
    - exists []; repeat split; auto; right; eexists; split; [reflexivity|].
      split; [apply Hlearn|right]; split; [reflexivity|]; intros i Hi Positive.
      enough (1 - now i = 0) by (change (now i = 1); lra).
      apply (no_weighted_loss m w (fun i => 1 - now i)); trivial.
      + intros j Hj; destruct (Losses j Hj); split; [now apply Hw|lra].
      + rewrite opposite_error by exact Hw; fold r; lra.
    - set (next_w := tilt m w _).
      destruct (IH next_w (later learn) (later guard)) as (body & Chain & Ordinary & End);
        [now apply tilt_is_distribution|intros; apply Hlearn|].
      set (round := Round.make _ _ _ _ _ _); exists (round :: body); split; [|split].
      + exists next_w; split; [|exact Chain]; split; [exact Losses|now split].
      + now constructor.
      + destruct End as [<-|(last & Kept & Allowed & Perfect)]; [now left|right].
        exists last; split; [simpl; now rewrite <- Kept|split; [exact Allowed|]].
        assert (forall i, 0 < w i -> 0 < next_w i) by (intros; now apply tilt_keeps_positive).
        destruct Perfect as [[Alpha Rows]|[Alpha Rows]]; [left|right]; split; trivial;
          intros i Hi Positive; apply Rows; auto.
  Qed.
End Loop.

Lemma ordinary_is_finite {A} eta (run : list (Round.t A A)) :
  Forall (is_ordinary eta) run -> Forall is_finite run.
Proof.
  apply Forall_impl; intros j [_ Alpha]; unfold is_finite, finite_alpha; now rewrite Alpha.
Qed.

Lemma multiply_ext {A} (run : list A) f g :
  Forall (fun j => f j = g j) run -> multiply run f = multiply run g.
Proof. induction 1; simpl; congruence. Qed.

Lemma finite_zs {P A} (run : list (Round.t P A)) :
  Forall is_finite run -> all_zs run = multiply run (fun j => z (Round.r j) (finite_alpha j)).
Proof. intros H; eapply multiply_ext, Forall_impl, H; now intros j ->. Qed.

Lemma perfect_zs {A} body (last : Round.t A A) :
  isinf (Round.alpha last) = true -> all_zs (body ++ [last]) = 0.
Proof.
  intros Last; unfold all_zs; induction body as [|j body IH]; simpl; rewrite ?Last, ?IH; ring.
Qed.

Lemma over_rounds {P A} (ballot : Round.t P A -> grades) (f : extended -> grades -> R) run :
  sum (length run) (fun j => f (alphas run j) (nth j (map ballot run) (fun _ _ => 0))) =
  add_up run (fun j => f (Round.alpha j) (ballot j)).
Proof.
  induction run as [|first later IH]; [reflexivity|]; cbn [length]; rewrite sum_from_the_start.
  cbn [add_up fold_right]; f_equal; exact IH.
Qed.

Lemma any_infinite {P A} (run : list (Round.t P A)) :
  any (length run) (fun j => isinf (alphas run j)) = existsb (fun j => isinf (Round.alpha j)) run.
Proof.
  apply eq_true_iff_eq; rewrite existsb_exists, <- (reflect_iff _ _ (any_spec _ _)); split.
  - intros (j & Hj & Infinite); rewrite <- (map_length Round.alpha) in Hj.
    apply (nth_In _ NaN), in_map_iff in Hj as (round & Alpha & Kept).
    exists round; now rewrite Alpha.
  - intros (round & Kept%(in_map Round.alpha) & Infinite).
    apply (In_nth _ _ NaN) in Kept as (j & Hj & Alpha); rewrite map_length in Hj.
    exists j; unfold alphas; now rewrite Alpha.
Qed.

(* The prediction's vote ties with the largest. [says] is [say], round by round. *)
Lemma graded_ties {P A} m K heaviest ballot (run : list (Round.t P A)) i :
  run <> [] -> (0 < K)%nat -> Forall (fun j => Round.alpha j <> NaN) run ->
  let says (j : Round.t P A) :=
    match Round.alpha j with
    | Finite alpha => if existsb (fun j => isinf (Round.alpha j)) run then 0 else alpha
    | Infinity => 1 | MinusInfinity => -1 | NaN => 0
    end in
  let v c := add_up run (fun j => says j * ballot j c i) in
  let final := graded_predict m K heaviest ballot run i in
  (final < K)%nat /\
  every_row K (fun c => v c - TOLERANCE * add_up run (fun j => Rabs (says j)) <= v final).
Proof.
  intros Some HK Numbers says v final.
  destruct (the_vote_is_first m K (length run) (alphas run)
    (fun j => nth j (map ballot run) (fun _ _ => 0)) i HK) as (Known & Ties & _).
  { intros j Hj; apply Forall_nth with (P := fun alpha => alpha <> NaN);
      [now apply Forall_map|now rewrite map_length]. }
  set (won := winner _ _ _ _ _) in *; replace final with won by (unfold final; now destruct run).
  split; [exact Known|]; intros c Hc; specialize (Ties c Hc); clearbody won.
  unfold all_says, say in Ties; rewrite any_infinite in Ties.
  set (part alpha := match alpha with
    | Finite alpha => if existsb (fun j => isinf (Round.alpha j)) run then 0 else alpha
    | Infinity => 1 | MinusInfinity => -1 | NaN => 0 end).
  unfold v; rewrite <- (over_rounds ballot (fun a _ => Rabs (part a))).
  now rewrite <- 2 (over_rounds ballot (fun a h => part a * h _ i)).
Qed.

Lemma add_up_ext {A} (run : list A) f g :
  Forall (fun j => f j = g j) run -> add_up run f = add_up run g.
Proof. induction 1; simpl; congruence. Qed.

(* With no perfect round, the says are the alphas. *)
Lemma graded_prediction {P A} m K heaviest ballot (v : Round.t P A -> nat -> R) run i :
  (heaviest < K)%nat -> Forall is_finite run ->
  (forall j c, is_finite j -> finite_alpha j * ballot j c i = v j c) ->
  let final := graded_predict m K heaviest ballot run i in
  (final < K)%nat /\
  every_row K (fun c =>
    add_up run (fun j => v j c) <= add_up run (fun j => v j final) + TOLERANCE * all_alphas run).
Proof.
  intros HK Fin Ballots final; destruct run as [|first later] eqn:Run.
  { split; [exact HK|]; intros c _; unfold all_alphas; simpl; lra. }
  destruct (graded_ties m K heaviest ballot (first :: later) i) as [Known Ties];
    [easy|lia|eapply Forall_impl, Fin; now intros j ->|].
  fold final in Known, Ties; clearbody final; rewrite <- Run in *; clear Run.
  replace (existsb _ run) with false in Ties
    by (clear - Fin; induction Fin as [|j ? Hj]; simpl; now rewrite ?Hj).
  split; [exact Known|]; intros c Hc; specialize (Ties c Hc); cbv beta in Ties.
  rewrite (add_up_ext run _ (fun j => v j c)) in Ties at 1;
    [|eapply Forall_impl, Fin; intros j Hj; rewrite <- Ballots by exact Hj; now rewrite Hj].
  rewrite (add_up_ext run (fun j => _ * ballot j final i) (fun j => v j final)) in Ties
    by (eapply Forall_impl, Fin; intros j Hj; rewrite <- Ballots by exact Hj; now rewrite Hj).
  rewrite (add_up_ext run (fun j => Rabs _) (fun j => Rabs (finite_alpha j))) in Ties
    by (eapply Forall_impl, Fin; now intros j ->).
  unfold all_alphas; lra.
Qed.

(* Pair c * m + i is row i with the label c. *)
Lemma ravel_at m table c i : (i < m)%nat -> ravel m table (c * m + i) = table c i.
Proof.
  intros Hi; unfold ravel; rewrite <- (Nat.div_unique _ m c i), <- (Nat.mod_unique _ m c i) by lia.
  reflexivity.
Qed.

Lemma pair_parts m K p : (p < K * m)%nat -> (p / m < K)%nat /\ (p mod m < m)%nat.
Proof.
  intros Hp; split; [apply Nat.div_lt_upper_bound|apply Nat.mod_upper_bound]; nia.
Qed.

Lemma sum_of_ravel m K table : sum (K * m) (ravel m table) = sum K (fun c => sum m (table c)).
Proof.
  assert (Split : forall a b f, sum (a + b) f = sum a f + sum b (fun i => f (a + i)%nat)).
  { induction b as [|b IH]; intros; rewrite ?Nat.add_0_r, ?Nat.add_succ_r;
      simpl; rewrite ?IH; ring. }
  induction K as [|K IH]; [reflexivity|]; rewrite Nat.mul_succ_l, Split, IH; simpl; f_equal.
  apply sum_eq; intros i Hi; now apply ravel_at.
Qed.

Lemma pseudo_loss_is m K y (h : grades) :
  among m K y ->
  every_row (K * m) (fun p =>
    pseudo_losses m K y h p = (1 - h (y (p mod m)) (p mod m) + h (p / m)%nat (p mod m)) / 2).
Proof.
  intros Hy p [_ Hi]%pair_parts; unfold pseudo_losses, ravel, is_true_label; cbv zeta.
  set (i := p mod m) in *; rewrite (sum_eq K _ (fun c => if c =? y i then h c i else 0)).
  - rewrite (sum_of_one_row K (fun c => h c i)); specialize (Hy i Hi); cbv beta in Hy.
    destruct (Nat.ltb_spec (y i) K); [reflexivity|lia].
  - intros c _; rewrite Nat.eqb_sym; destruct (c =? y i); ring.
Qed.

Lemma pseudo_losses_in_range m K y :
  among m K y -> forall h : grades,
  every_row K (fun c => are_losses m (h c)) -> are_losses (K * m) (pseudo_losses m K y h).
Proof.
  intros Hy h Grades p Hp; rewrite pseudo_loss_is by assumption; apply pair_parts in Hp as [Hc Hi].
  destruct (Grades _ Hc _ Hi), (Grades _ (Hy _ Hi) _ Hi); lra.
Qed.

Lemma first_pair_weights m K d y :
  (2 <= K)%nat -> are_weights m d -> among m K y ->
  let w := normalize (K * m) (pair_weights m K d y (fun c => c)) in
  distribution (K * m) w /\
  forall c i, (i < m)%nat -> c <> y i -> w (c * m + i)%nat = d i / sum m d / (INR K - 1).
Proof.
  intros HK%le_INR [Signs Total] Hy w; simpl in HK.
  assert (Sum : sum (K * m) (pair_weights m K d y (fun c => c)) = (INR K - 1) * sum m d).
  { unfold pair_weights, is_true_label; rewrite sum_of_ravel, sum_swap, <- sum_scale.
    apply sum_eq; intros i Hi; specialize (Hy i Hi); cbv beta in Hy.
    rewrite (sum_eq K _ (fun c => d i + if c =? y i then - d i else 0))
      by (intros c _; rewrite Nat.eqb_sym; destruct (c =? y i); ring).
    rewrite sum_plus, sum_constant, (sum_of_one_row K (fun _ => - d i)).
    destruct (Nat.ltb_spec (y i) K); [ring|lia]. }
  split.
  - apply normalized_is_distribution; split; [|rewrite Sum; nra].
    intros p [_ Hi]%pair_parts; unfold pair_weights, ravel.
    destruct is_true_label; [lra|now apply Signs].
  - intros c i Hi Wrong; unfold w, normalize; rewrite Sum; unfold pair_weights, is_true_label.
    rewrite ravel_at by exact Hi; destruct (Nat.eqb_spec (y i) c); [congruence|field; lra].
Qed.

Lemma finite_m2_ballot K (j : Round.t grades grades) c i :
  is_finite j -> finite_alpha j * m2_ballot K j c i = finite_alpha j * Round.predictor j c i.
Proof. intros Fin; unfold m2_ballot; now rewrite Fin. Qed.

Lemma a_perfect_m2_round m K heaviest body (last : Round.t grades grades) own i :
  (2 <= K)%nat -> (own < K)%nat -> Forall is_finite body ->
  let h c := Round.predictor last c i in
  Round.alpha last = Infinity /\ every_row K (fun c => c <> own -> h own = 1 /\ h c = 0) \/
  Round.alpha last = MinusInfinity /\ every_row K (fun c => c <> own -> h own = 0 /\ h c = 1) ->
  graded_predict m K heaviest (m2_ballot K) (body ++ [last]) i = own.
Proof.
  intros HK Hown Fin h Perfect; pose proof tolerance_is_small.
  destruct (graded_ties m K heaviest (m2_ballot K) (body ++ [last]) i) as [Known Ties];
    [now destruct body|lia| |].
  { apply Forall_app; split; [eapply Forall_impl, Fin; now intros j ->|].
    now destruct Perfect as [[Alpha _]|[Alpha _]]; repeat constructor; rewrite Alpha. }
  set (final := graded_predict _ _ _ _ _ _) in *; clearbody final.
  destruct (Nat.eq_dec final own) as [|Wrong]; [easy|exfalso].
  specialize (Ties own Hown); cbv beta in Ties; rewrite existsb_app in Ties.
  replace (existsb _ [last]) with true in Ties
    by (simpl; now destruct Perfect as [[-> _]|[-> _]]).
  assert (Alone : forall f,
    (forall j, is_finite j -> f j = 0) -> add_up (body ++ [last]) f = f last).
  { clear - Fin; intros f Zero; induction Fin as [|j ? Hj _ IH]; simpl; [ring|].
    rewrite IH, (Zero j Hj); ring. }
  rewrite orb_true_r, !Alone in Ties by (intros j ->; rewrite ?Rabs_R0; ring).
  assert (Top : forall f, every_row K (fun c => f c <= f own) -> maximum K f = f own).
  { intros f Below; destruct (maximum_is_reached K f) as (c & Hc & Value); [lia|].
    pose proof (maximum_is_an_upper_bound K f own Hown).
    specialize (Below c Hc); cbv beta in *; lra. }
  assert (Cases : forall c, c = own \/ c <> own) by (intros; lia).
  unfold m2_ballot in Ties; cbv zeta in Ties; fold h (h own) (h final) in Ties.
  destruct Perfect as [[Alpha Rows]|[Alpha Rows]]; rewrite Alpha in Ties.
  - rewrite Top, Rabs_R1 in Ties
      by (intros c Hc; destruct (Cases c) as [->|Other]; [|destruct (Rows c Hc Other)]; lra).
    destruct (Rows final Known Wrong), (equal_spec (h own) (h own)), (equal_spec (h final) (h own));
      lra.
  - assert (Min : minimum K h = h own).
    { unfold minimum; rewrite Top; [ring|].
      intros c Hc; destruct (Cases c) as [->|Other]; [|destruct (Rows c Hc Other)]; lra. }
    replace (first_true K _) with own in Ties.
    + rewrite Nat.eqb_refl, Rabs_left in Ties by lra; destruct (Nat.eqb_spec own final); lia || lra.
    + symmetry; apply (first_true_is_first K _ (fun c => c = own)); [|eauto].
      intros c Hc; rewrite Min; fold (h c); destruct (equal_spec (h c) (h own)); constructor;
        destruct (Cases c) as [->|Other]; try easy; destruct (Rows c Hc Other); lra.
Qed.

Lemma what_real_adaboost_keeps m initial y eta s (learn : nat -> weights -> grades) guard rounds :
  forall pass w,
  let weak_learn t w := (learn t w, real_vote m 2 (learn t w) s) in
  let step := guarded guard (real_step m) in
  let kept := real_collect m initial y (adaboost rounds pass weak_learn w y eta 2 step) in
  let exponent j i := - eta * y i * real_vote m 2 (@Round.predictor grades weights j) s i in
  chained (tilts m exponent (normalizer m y eta)) w kept /\
  Forall (fun j => Round.alpha j = Finite eta) kept.
Proof.
  induction rounds as [|rounds IH]; intros pass w; cbv zeta; [split; constructor|].
  cbn [adaboost]; unfold guarded; destruct (guard pass); [split; constructor|].
  unfold real_step; cbn [real_collect]; destruct (negb _); [split; constructor|].
  destruct (negb _); (split; [eexists; split|constructor; [reflexivity|]]);
    try apply IH; try (split; [now intros i _|now right]); constructor.
Qed.
