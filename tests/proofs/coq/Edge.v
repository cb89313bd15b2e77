(* The other half of "an edge is enough": no vote fits the rows without one. *)
Require Export Ensemble.
Require Import GradedLoop.

(** Take predictors with losses $\ell_{ji}$, such as 1 where predictor $j$ misses row $i$ and 0
where it does not, and votes $\alpha_j$ of either sign, not all 0. Suppose that every row with
weight has a margin of at least $\theta > 0$:

$$
\frac{\sum_j \alpha_j (1 - 2 \ell_{ji})}{\sum_j |\alpha_j|} \ge \theta.
$$

Then, whatever the weights are, one of the predictors, or its flip, has an edge of $\theta / 2$. Its
weighted mean loss is $r_j \le \frac12 - \frac\theta2$ with $\alpha_j > 0$, or
$r_j \ge \frac12 + \frac\theta2$ with $\alpha_j < 0$.

Three checked consequences tie this to the code. `edge_on_rows` is about `margins` with two classes
and the error (1). `edge_on_pairs` is about M2's vote and its pseudo-loss.
`chance_means_that_no_vote_fits` is about two classes and best stumps: after a `"chance"` stop, no
vote of stumps gives every row a margin above $3 \tau$.

Source: [derived here](why.md#converse). For more than two classes, see Mukherjee and
Schapire (2013). *)
Theorem edge_is_necessary m T (alpha : nat -> R) (loss : nat -> nat -> R) w theta :
  let total := sum T (fun j => Rabs (alpha j)) in
  let margin i := sum T (fun j => alpha j * (1 - 2 * loss j i)) / total in
  let r j := sum m (fun i => w i * loss j i) / sum m w in
  are_weights m w -> 0 < total -> 0 < theta ->
  every_row m (fun i => 0 < w i -> theta <= margin i) ->
  exists j, (j < T)%nat /\
    (0 < alpha j /\ r j <= 1 / 2 - theta / 2 \/ alpha j < 0 /\ r j >= 1 / 2 + theta / 2).
Proof.
  intros total margin r [Signs Weight] Total Htheta Margins.
  assert (Mean : theta * total <= sum T (fun j => alpha j * (1 - 2 * r j))).
  { apply (Rmult_le_reg_l _ _ _ Weight); rewrite <- sum_scale.
    rewrite (sum_eq T _ (fun j => sum m (fun i => w i * (alpha j * (1 - 2 * loss j i))))).
    - rewrite sum_swap, Rmult_comm, <- sum_scale; apply sum_le; intros i Hi; rewrite sum_scale.
      destruct (Signs i Hi) as [Present| <-]; [|lra].
      rewrite <- (times_inverse (sum T _) total), Rmult_comm by lra.
      apply Rmult_le_compat_l, Rmult_le_compat_r; [lra|lra|now apply Margins].
    - intros j _; symmetry.
      rewrite (sum_eq m _ (fun i => alpha j * w i + -2 * alpha j * (w i * loss j i)))
        by (intros i _; ring).
      rewrite sum_plus, !sum_scale; unfold r; field; lra. }
  clearbody r; unfold total in *; clear - Total Mean Htheta.
  induction T as [|T IH]; simpl in *; [lra|].
  assert (Earlier : forall P : nat -> Prop,
    (exists j, (j < T)%nat /\ P j) -> exists j, (j < S T)%nat /\ P j) by (intros P [j []]; eauto).
  destruct (Req_dec (alpha T) 0) as [Zero|Votes].
  { rewrite Zero, Rabs_R0 in *; apply Earlier, IH; lra. }
  destruct (Rle_lt_dec (theta * Rabs (alpha T)) (alpha T * (1 - 2 * r T))) as [Edge|None].
  - exists T; split; [lia|]; revert Edge; clear - Votes; unfold Rabs.
    destruct Rcase_abs; [right|left; assert (0 < alpha T) by lra]; split; nra.
  - apply Earlier, IH; [|lra].
    destruct (sum_not_negative T (fun j => Rabs (alpha j))) as [|Zero];
      [intros j _; apply Rabs_pos|easy|].
    enough (sum T (fun j => alpha j * (1 - 2 * r j)) <= 0) by (rewrite <- Zero in Mean; lra).
    rewrite Zero; apply sum_le; intros j Hj.
    pose proof (row_le_sum T _ (fun j _ => Rabs_pos (alpha j)) j Hj) as Small; cbv beta in Small.
    replace (alpha j) with 0; [rewrite Rabs_R0; lra|].
    revert Small; rewrite <- Zero; unfold Rabs; destruct Rcase_abs; lra.
Qed.

Definition margins_reach m K kept y theta :=
  every_row m (fun i => Extended.at_most (Finite theta) (margins m K kept y i) = true).

(* Two classes, for any rounds that can vote, and the shipped margins. *)
Theorem edge_on_rows m kept y w theta :
  are_weights m w -> 0 < theta ->
  among m 2 y -> every_row (length kept) (fun j => among m 2 (y_hats kept j)) -> can_vote kept ->
  margins_reach m 2 kept y theta ->
  exists j, (j < length kept)%nat /\
    Rabs (weighted_error m w y (y_hats kept j) - 1 / 2) >= theta / 2.
Proof.
  intros Hw Htheta Hy Known Voters Reach; set (T := length kept) in *.
  set (alpha := say T (alphas kept)); set (total := all_says T (alphas kept)).
  set (loss j i := if negb (y_hats kept j i =? y i) then 1 else 0).
  assert (Rows : every_row m (fun i =>
    0 < total /\ theta <= sum T (fun j => alpha j * (1 - 2 * loss j i)) / total)).
  { intros i Hi; specialize (Reach i Hi); specialize (Hy i Hi); cbv beta in *.
    destruct (margin_sign m 2 O kept y i (le_n 2) Hy Voters)
      as (margin & rival & Is & _ & _ & _ & (Hrival & Other & _) & Value).
    rewrite Is in Reach; simpl in Reach; destruct (at_most_spec theta margin); [|easy].
    pose proof (lead_in_range kept i (y i) rival Other) as Range; fold T total in Range, Value.
    unfold as_margin in Value; set (lead := _ - _) in *.
    destruct (at_most_spec (Rabs lead) (TOLERANCE * total)) as [|Clear]; [lra|]; split.
    - destruct (all_says_not_negative T (alphas kept)) as [|Zero]; [easy|].
      fold total in Zero; rewrite <- Zero in *; lra.
    - replace (sum T _) with lead; [lra|]; unfold lead, votes_for.
      enough (Same : sum T (fun j => if y_hats kept j i =? y i then alpha j else 0) =
        sum T (fun j => alpha j * (1 - 2 * loss j i) +
          if y_hats kept j i =? rival then alpha j else 0))
        by (rewrite sum_plus in Same; fold alpha; lra).
      apply sum_eq; intros j Hj; specialize (Known j Hj i Hi); unfold loss; cbv beta in Known.
      destruct (Nat.eqb_spec (y_hats kept j i) (y i)), (Nat.eqb_spec (y_hats kept j i) rival);
        simpl; lia || lra. }
  destruct (edge_is_necessary m T alpha loss w theta Hw) as (j & Hj & Edge); trivial.
  - apply (Rows O); destruct m; [destruct Hw; simpl in *; lra|lia].
  - intros i Hi _; now apply Rows.
  - exists j; split; [exact Hj|].
    change (sum m _ / _) with (weighted_error m w y (y_hats kept j)) in Edge.
    unfold Rabs; destruct Rcase_abs; lra.
Qed.

(* M2, with any number of classes. Pair c * m + i is row i with class c. *)
Theorem edge_on_pairs m K T (alpha : nat -> R) (h : nat -> grades) y w eta k theta :
  let total := sum T (fun j => Rabs (alpha j)) in
  let vote c i := sum T (fun j => alpha j * h j c i) in
  let pseudo_loss j := fst (fst (m2_step m K w y (h j) eta k)) in
  are_weights (K * m) w -> every_row m (fun i => w (y i * m + i)%nat = 0) ->
  among m K y -> 0 < total -> 0 < theta ->
  every_row m (fun i => every_row K (fun c =>
    c <> y i -> theta <= (vote (y i) i - vote c i) / total)) ->
  exists j, (j < T)%nat /\ Rabs (pseudo_loss j - 1 / 2) >= theta / 2.
Proof.
  intros total vote pseudo_loss Hw Own Hy Total Htheta Margins.
  destruct (edge_is_necessary (K * m) T alpha (fun j => pseudo_losses m K y (h j)) w theta)
    as (j & Hj & Edge); trivial.
  - intros p Hp Present; destruct (pair_parts m K p Hp) as [Hc Hi].
    set (i := p mod m) in *; set (c := (p / m)%nat) in *.
    replace (sum T (fun j => alpha j * _)) with (vote (y i) i + -1 * vote c i).
    + replace (_ + _) with (vote (y i) i - vote c i) by ring; apply Margins; trivial; intros Same.
      specialize (Own i Hi); cbv beta in Own; rewrite <- Same, Nat.mul_comm in Own.
      unfold c, i in Own; rewrite <- Nat.div_mod_eq in Own; lra.
    + unfold vote; rewrite <- sum_scale, <- sum_plus; apply sum_eq; intros j _.
      rewrite pseudo_loss_is by assumption; fold i c; field.
  - exists j; split; [exact Hj|]; set (r := sum (K * m) _ / _) in Edge.
    replace (pseudo_loss j) with r
      by (unfold pseudo_loss, m2_step, graded_step; cbv zeta; now do 2 destruct equal).
    unfold Rabs; destruct Rcase_abs; lra.
Qed.

(* Three rows. Two predictors miss one row each, and a third with a negative vote misses two. *)
Example edge_is_necessary_is_not_vacuous :
  exists m T (alpha : nat -> R) (loss : nat -> nat -> R) w theta,
    let total := sum T (fun j => Rabs (alpha j)) in
    let margin i := sum T (fun j => alpha j * (1 - 2 * loss j i)) / total in
    are_weights m w /\ 0 < total /\ 0 < theta /\ every_row m (fun i => margin i = theta).
Proof.
  exists 3%nat, 3%nat, (fun j => if j =? 2 then -1 else 1),
    (fun j i => if xorb (j =? 2) (j =? i) then 1 else 0), (fun _ => 1), (1 / 3).
  cbn [sum Nat.eqb]; rewrite Rabs_R1, Rabs_left by lra; repeat split; try (simpl; lra).
  - intros i _; lra.
  - intros [|[|[|]]] Hi; [simpl; field..|lia].
Qed.
