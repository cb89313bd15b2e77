(* SAMME can beat chance in every round, for ever, and still not fit six rows. *)
Require Import StumpLearner Boost.
From Coq Require Import FunctionalExtensionality.

(* The table x = 1, ..., 6 and y = 0, 0, 1, 1, 2, 3. Rows are numbered from 0. *)
Definition six_x (feature i : nat) := Finite (INR i + 1).
Definition six_y : labels := fun i => nth i [0; 0; 1; 1; 2; 3]%nat O.

Definition cut_before (cut l r : nat) : labels := fun i => if i <? cut then l else r.

Lemma a_stump_on_six_rows stump :
  exists cut l r, every_row 6 (fun i => answer 6 six_x stump i = cut_before cut l r i).
Proof.
  destruct stump as [feature [threshold| | |] l r missing];
    [|exists O, l, l|exists O, r, r|exists O, O, O]; try (intros i _; cbn; lia).
  assert (Cut : forall n, exists cut, (cut <= n)%nat /\
    every_row n (fun i => INR i + 1 <= threshold <-> (i < cut)%nat)).
  { induction n as [|n (cut & Low & IH)]; [now exists O|].
    destruct (Rle_dec (INR n + 1) threshold); [exists (S n)|exists cut]; (split; [lia|]);
      intros i Hi.
    - pose proof (le_INR i n ltac:(lia)); split; [easy|lra].
    - destruct (Nat.eq_dec i n) as [->|]; [split; [easy|lia]|apply IH; lia]. }
  destruct (Cut 6%nat) as (cut & _ & Sides); exists cut, l, r; intros i Hi; specialize (Sides i Hi).
  rewrite plain_answer by easy; unfold cut_before; cbn -[Nat.ltb] in Sides |- *.
  destruct (at_most_spec (INR i + 1) threshold) as [Low|High], (Nat.ltb_spec i cut); try easy.
  - apply Sides in Low; lia.
  - now destruct High; apply Sides.
Qed.

Lemma stump_before cut l r :
  exists stump, is_stump 1 stump /\
    every_row 6 (fun i => answer 6 six_x stump i = cut_before cut l r i).
Proof.
  exists (Stump.make 0 (Finite (INR cut)) l r l); split; [split; [constructor|easy]|].
  intros i _; rewrite plain_answer by easy; unfold cut_before; cbn -[Nat.ltb]; rewrite <- S_INR.
  destruct (at_most_spec (INR (S i)) (INR cut)) as [Low%INR_le|High%Rnot_le_lt%INR_lt],
    (Nat.ltb_spec i cut); easy || lia.
Qed.

(* The run has three states. In each, the first four rows weigh p units and the last two q. *)
Inductive state := Start | LastTwoHeavy | FirstFourHeavy.

Definition units state i : nat :=
  let '(p, q) :=
    match state with Start => (1, 1) | LastTwoHeavy => (1, 6) | FirstFourHeavy => (3, 2) end%nat in
  if i <? 4 then p else q.
Definition one_unit state := match state with Start => 1 / 6 | _ => 1 / 16 end.
Definition is_in state w :=
  distribution 6 w /\ every_row 6 (fun i => w i = one_unit state * INR (units state i)).

Definition best_in state :=
  match state with LastTwoHeavy => cut_before 5 2 3 | _ => cut_before 2 0 1 end.
Definition error_in state := match state with Start => 1 / 3 | _ => 1 / 4 end.
Definition after state := match state with LastTwoHeavy => FirstFourHeavy | _ => LastTwoHeavy end.

Fixpoint missed_units state (h : labels) n : nat :=
  match n with
  | O => O
  | S i => missed_units state h i + if h i =? six_y i then 0 else units state i
  end.

Lemma error_in_units state w h same :
  is_in state w -> every_row 6 (fun i => h i = same i) ->
  weighted_error 6 w six_y h = one_unit state * INR (missed_units state same 6).
Proof.
  intros [Hw Units] Same; rewrite error_of_distribution by exact Hw; clear Hw.
  revert Units Same; generalize 6%nat as n.
  induction n as [|n IH]; intros Units Same; [simpl; ring|]; cbn [sum missed_units].
  rewrite IH, plus_INR, (Same n), (Units n) by (lia || intros i Hi; auto).
  destruct (_ =? _); simpl INR; ring.
Qed.

Lemma only_one_stump_is_best state cut l r :
  missed_units state (cut_before cut l r) 6 <=? missed_units state (best_in state) 6 = true ->
  map (cut_before cut l r) (seq 0 6) = map (best_in state) (seq 0 6).
Proof.
  destruct state, cut as [|[|[|[|[|[|]]]]]], l as [|[|[|[|]]]], r as [|[|[|[|]]]];
    reflexivity || discriminate.
Qed.

Lemma the_best_stump_in state w find :
  is_in state w -> finds_best_stumps 6 1 six_x six_y find ->
  every_row 6 (fun i => answer 6 six_x (find w) i = best_in state i).
Proof.
  intros State Best; destruct (a_stump_on_six_rows (find w)) as (cut & l & r & Found).
  assert (exists best, is_stump 1 best /\
    every_row 6 (fun i => answer 6 six_x best i = best_in state i))
    as (best & Stump & Answers) by (destruct state; apply stump_before).
  specialize (Best w best (proj1 State) Stump); cbv beta zeta in Best.
  pose proof tolerance_is_small.
  rewrite (error_in_units _ _ _ _ State Found), (error_in_units _ _ _ _ State Answers) in Best.
  intros i Hi; rewrite (Found i Hi); apply (ext_in_map (l := seq 0 6)); [|apply in_seq; lia].
  apply only_one_stump_is_best, Nat.leb_le, Nat.lt_succ_r, INR_lt.
  set (found := INR (missed_units state (cut_before _ _ _) _)) in *; clearbody found.
  clear - Best H; destruct state; simpl in *; nra.
Qed.

Lemma one_round_in state w h :
  let r := weighted_error 6 w six_y h in
  is_in state w -> every_row 6 (fun i => h i = best_in state i) ->
  r = error_in state /\
  is_in (after state)
    (normalize 6 (update_weights 6 w six_y h (predictor_weight r 1 + 1 * ln (4 - 1)))).
Proof.
  intros r State Same; pose proof State as [Hw Units]; pose proof (distribution_is_weights _ _ Hw).
  assert (Error : r = error_in state)
    by (unfold r; rewrite (error_in_units _ _ _ _ State Same); destruct state; simpl; lra).
  split; [exact Error|split; [now apply next_is_distribution|]]; intros i Hi.
  rewrite next_weight, (proj2 Hw), (Same i Hi), (Units i Hi) by easy; fold r.
  rewrite Error, exp_plus, exp_weight, Rmult_1_l, exp_ln by (destruct state; simpl; lra).
  destruct state, i as [|[|[|[|[|[|]]]]]]; try lia; simpl; field.
Qed.

Lemma the_run_from rounds : forall state w find,
  let run :=
    boost 6 4 six_y w rounds 1 Samme (fun t v => answer 6 six_x (find t v)) (fun _ => false) in
  is_in state w -> (forall t, finds_best_stumps 6 1 six_x six_y (find t)) ->
  snd run = Stop.rounds /\
  map error (fst run) = firstn rounds (error_in state :: repeat (1 / 4) rounds) /\
  forall j, y_hats (fst run) j 3%nat = y_hats (fst run) j 4%nat.
Proof.
  induction rounds as [|rounds IH]; intros state w find run State Best;
    [repeat split; now intros []|].
  pose proof (the_best_stump_in state w _ State (Best O)) as Answers.
  destruct (one_round_in state w _ State Answers) as [Error Next].
  destruct (IH _ _ (later find) Next (fun t => Best (S t))) as (Stop & Errors & Same).
  destruct (stops_are_exact 6 4 six_y w rounds 1 Samme (fun t v => answer 6 six_x (find t v))
    (fun _ => false) (proj1 State)) as (_ & _ & _ & _ & _ & GoesOn).
  replace (k_of Samme 4) with 4 in GoesOn by (simpl; rewrite Rmax_left; lra).
  assert (Small : 0 < error_in state <= 1 / 3) by (destruct state; simpl; lra).
  unfold run; rewrite GoesOn; clear GoesOn; [|rewrite Error; try lra..].
  - split; [exact Stop|split].
    + cbn [fst map firstn]; f_equal; [exact Error|].
      etransitivity; [exact Errors|now destruct state].
    + intros [|j]; [|apply Same]; unfold y_hats; cbn [fst map nth Round.predictor].
      rewrite !Answers by lia; now destruct state.
  - pose proof tolerance_is_small; rewrite Rmax_right, Rabs_left; lra.
Qed.

(** Take the table $x = 1, \dots, 6$ with $y = 0, 0, 1, 1, 2, 3$, equal weights and $\eta = 1$, and
any learner that finds a stump of least error, up to the tolerance. By
`the_search_finds_best_stumps`, the shipped search is one, given shortlists that keep the winner. If
the precision guard does not stop it, SAMME keeps every round. The error is $\frac13$ in the first
and $\frac14$ in all the others, far below the chance level of $\frac34$. Yet after any number of
rounds `predict` gives $x = 4$ and $x = 5$ the same class, and so gets a row wrong.

Source: Mukherjee and Schapire (2013) show that SAMME's condition is too weak. *)
Theorem samme_can_stall rounds find heaviest :
  let learn t v := answer 6 six_x (find t v) in
  let run := boost 6 4 six_y (fun _ => 1 / 6) rounds 1 Samme learn (fun _ => false) in
  let final := predict 6 4 heaviest (fst run) in
  (forall t, finds_best_stumps 6 1 six_x six_y (find t)) ->
  snd run = Stop.rounds /\
  map error (fst run) = firstn rounds (1 / 3 :: repeat (1 / 4) rounds) /\
  final 3%nat = final 4%nat /\
  exists i, (i < 6)%nat /\ final i <> six_y i.
Proof.
  intros learn run final Best.
  destruct (the_run_from rounds Start (fun _ => 1 / 6) find) as (Stop & Errors & Same); trivial.
  { repeat split; [intros i _|simpl|intros i _; unfold units; destruct (i <? 4); simpl]; lra. }
  do 2 (split; [assumption|]); fold learn run in Same; apply functional_extensionality in Same.
  assert (Tied : final 3%nat = final 4%nat).
  { unfold final, predict; destruct (fst run) eqn:Kept at 1 5; [easy|].
    exact (f_equal (fun answers => elect 6 4 (length (fst run)) (alphas (fst run))
      (fun j c _ => answers j =? c) O) Same). }
  split; [exact Tied|]; clearbody final.
  destruct (Nat.eq_dec (final 3%nat) 1); [exists 4%nat|exists 3%nat]; cbn; lia.
Qed.

Example samme_can_stall_is_not_vacuous :
  finds_best_stumps 6 1 six_x six_y (least_error_stump 6 4 1 six_x six_y).
Proof.
  refine (proj1 (the_search_finds_best_stumps 6 4 1 six_x six_y _ _)); [|easy].
  intros [|[|[|[|[|[|]]]]]] Hi; cbn; lia.
Qed.
