(* The stump search as a learner of [boost]. *)
Require Export Search BestStump.

Definition is_stump features stump :=
  (Stump.feature stump < features)%nat /\ Stump.threshold stump <> NaN.

(* Under any weights, [find] returns a stump of least error, up to the tolerance. *)
Definition finds_best_stumps m features X y (find : weights -> Stump.t) :=
  forall w other, distribution m w -> is_stump features other ->
  let error stump := weighted_error m w y (answer m X stump) in
  (1 - TOLERANCE) * error (find w) <= (1 + TOLERANCE) * error other.

(* The definition is such a learner, and so is the search, given shortlists that keep the winner. *)
Theorem the_search_finds_best_stumps m K features X y :
  among m K y -> (forall feature i, isinf (X feature i) = false) ->
  finds_best_stumps m features X y (least_error_stump m K features X y) /\
  forall n cuts,
    (forall w, distribution m w -> keeps_the_winner m K features X y w (n w) (cuts w)) ->
    finds_best_stumps m features X y (fun w => search m K X y w (n w) (cuts w)).
Proof.
  intros Hy NoInfinity.
  assert (Best : finds_best_stumps m features X y (least_error_stump m K features X y)).
  { intros w other Hw [Known Number].
    destruct (search_is_the_definition m K features X y w Hw Hy) as (Same & Keeps & Every).
    rewrite <- (Same _ _ Keeps); eapply stump_is_best; try eassumption.
    - intros i Hi; destruct (less_spec 0 (w i)), (proj1 Hw i Hi); easy.
    - intros t Ht; eapply every_cut_is_a_number, nth_In, Ht. }
  split; [exact Best|]; intros n cuts Keeps w other Hw.
  rewrite (proj1 (search_is_the_definition m K features X y w Hw Hy)) by auto; now apply Best.
Qed.
