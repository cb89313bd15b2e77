(* What a "chance" stop shows, with two classes and best stumps. *)
Require Import StumpLearner Edge Boost.

Lemma flipped_stump m X y w stump :
  distribution m w -> among m 2 y -> among m 2 (answer m X stump) -> Stump.threshold stump <> NaN ->
  let '(Stump.make feature threshold l r missing) := stump in
  weighted_error m w y (answer m X (Stump.make feature threshold (1 - l) (1 - r) (1 - missing))) =
  1 - weighted_error m w y (answer m X stump).
Proof.
  intros Hw Hy Known Number; destruct stump as [feature threshold l r missing] eqn:Stump.
  rewrite <- Stump in Known |- *; rewrite error_of_distribution by exact Hw.
  rewrite (two_parts m w y (answer m X stump) 0 1), (proj2 Hw); [ring|destruct Hw; lra|].
  intros i Hi; specialize (Hy i Hi); specialize (Known i Hi); cbv beta in *.
  replace (answer m X (Stump.make _ _ _ _ _) i) with (1 - answer m X stump i)%nat.
  - destruct (answer m X stump i) as [|[|]], (y i) as [|[|]]; lia || (simpl; ring).
  - rewrite Stump, !plain_answer by easy; cbn [Stump.feature Stump.threshold].
    now destruct isnan, Extended.at_most.
Qed.

(* With two classes, after a "chance" stop no vote of stumps gives every row a clear margin. *)
Theorem chance_means_that_no_vote_fits m features X y w rounds eta variant find guard vote theta :
  let learn t v := answer m X (find t v) in
  distribution m w -> 0 < eta -> among m 2 y ->
  (forall t, finds_best_stumps m features X y (find t)) ->
  snd (boost m 2 y w rounds eta variant learn guard) = Stop.chance ->
  can_vote vote ->
  every_row (length vote) (fun j =>
    among m 2 (y_hats vote j) /\
    exists stump, is_stump features stump /\ y_hats vote j = answer m X stump) ->
  margins_reach m 2 vote y theta ->
  theta <= 3 * TOLERANCE.
Proof.
  intros learn Hw Heta Hy Best Chance Voters Stumps Reach; pose proof tolerance_is_small as Tau.
  apply Rnot_lt_le; intros Wide.
  destruct (what_boost_keeps m 2 y eta variant
    (fun v h => distribution m v /\ exists t, h = learn t v) rounds w learn guard Hw Heta)
    as (body & _ & _ & End); [eauto|].
  rewrite Chance in End; destruct End as (_ & v & h & (Hv & t & ->) & Dropped).
  set (r := weighted_error m v y (learn t v)) in *.
  assert (Half : (1 - TOLERANCE) / 2 <= r).
  { unfold is_dropped in Dropped; rewrite k_of_two_classes in Dropped.
    destruct Dropped as [Close|]; [|lra].
    revert Close; unfold Rmax, Rabs; destruct Rle_dec, Rcase_abs; lra. }
  destruct (edge_on_rows m vote y v theta) as (j & Hj & Edge); auto using distribution_is_weights;
    [lra|intros j Hj; now apply Stumps|].
  destruct (Stumps j Hj) as (Known & stump & Stump & Is); rewrite Is in Known, Edge.
  assert (exists good, is_stump features good /\
    weighted_error m v y (answer m X good) <= 1 / 2 - theta / 2) as (good & Good & Small).
  { revert Edge; unfold Rabs; destruct Rcase_abs; intros; [exists stump; split; [easy|lra]|].
    pose proof (flipped_stump m X y v stump Hv Hy Known (proj2 Stump)) as Flip.
    destruct stump; eexists; split; [|rewrite Flip; lra]; exact Stump. }
  specialize (Best t v good Hv Good); cbv zeta in Best.
  apply (Rmult_le_compat_l (1 - TOLERANCE)) in Half; [|lra].
  assert (Smaller : weighted_error m v y (answer m X good) < 1 / 2 - 3 * TOLERANCE / 2) by lra.
  apply (Rmult_lt_compat_l (1 + TOLERANCE)) in Smaller; [|lra].
  pose proof (Rle_0_sqr TOLERANCE); unfold Rsqr, r, learn in *; lra.
Qed.

(* Two rows with the same value and different labels. *)
Example chance_means_that_no_vote_fits_is_not_vacuous :
  let X (_ _ : nat) := Finite 0 in
  let y (i : nat) := i in
  let w (_ : nat) := 1 / 2 in
  let find := least_error_stump 2 2 1 X y in
  distribution 2 w /\ among 2 2 y /\ finds_best_stumps 2 1 X y find /\
  snd (boost 2 2 y w 1 1 Samme (fun _ v => answer 2 X (find v)) (fun _ => false)) = Stop.chance.
Proof.
  intros X y w find; assert (Hw : distribution 2 w) by (unfold w; split; [intros i _|simpl]; lra).
  assert (Best : finds_best_stumps 2 1 X y find)
    by now refine (proj1 (the_search_finds_best_stumps 2 2 1 X y _ _)).
  do 3 (split; [easy|]); pose proof tolerance_is_small.
  assert (Half : weighted_error 2 w y (answer 2 X (find w)) = 1 / 2).
  { specialize (Best w (Stump.make 0 Infinity 0 0 0) Hw ltac:(split; [constructor|easy])).
    revert Best; cbv zeta; rewrite !error_of_distribution by exact Hw; cbn [sum].
    change (answer 2 X (find w) 1%nat) with (answer 2 X (find w) 0%nat).
    destruct (answer 2 X (find w) 0%nat) as [|[|]]; unfold w; simpl; lra. }
  destruct (stops_are_exact 2 2 y w 0 1 Samme (fun _ v => answer 2 X (find v)) (fun _ => false) Hw)
    as (_ & _ & _ & -> & _); [easy|].
  rewrite Half, k_of_two_classes, Rmax_left by lra; apply Rabs_le; lra.
Qed.
