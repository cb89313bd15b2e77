(* The search by tables of weights returns the stump of the definition. *)
Require Export Search.
From Coq Require Import Sorted.

Lemma in_insert x a values : In a (insert x values) <-> x = a \/ In a values.
Proof.
  induction values as [|b rest IH]; simpl; [easy|].
  destruct (less_spec x b), (less_spec b x); simpl; try tauto; replace x with b by lra; tauto.
Qed.

Lemma unique_is values :
  StronglySorted Rlt (unique values) /\ forall a, In a (unique values) <-> In a values.
Proof.
  induction values as [|x rest [Rising Same]]; simpl; [split; [constructor|easy]|].
  split; [clear Same|intros a; now rewrite in_insert, Same].
  induction Rising as [|b later Rising IH Above]; simpl; [repeat constructor|].
  destruct (less_spec x b); [|destruct (less_spec b x)]; repeat constructor; trivial.
  - eapply Forall_impl, Above; intros; lra.
  - rewrite Forall_forall in *; intros a [<-|]%in_insert; auto.
Qed.

Lemma neighbours values low high :
  StronglySorted Rlt values -> In low values -> In high values -> low < high ->
  (forall a, In a values -> a <= low \/ high <= a) -> In (low, high) (pairwise values).
Proof.
  induction 1 as [|a later Rising IH Above]; [easy|]; rewrite Forall_forall in Above.
  intros [->|Low] [->|High] Order Apart; [lra| |specialize (Above _ Low); lra|].
  - destruct Rising as [|b later _ Later]; [easy|left; f_equal]; rewrite Forall_forall in Later.
    destruct High as [|High%Later]; [easy|specialize (Above b (or_introl eq_refl))].
    destruct (Apart b); [simpl; auto|lra..].
  - destruct later; [easy|right]; apply IH; auto using in_cons.
Qed.

Definition as_array (cuts : list (nat * extended)) t := nth t cuts (O, Infinity).

Lemma every_cut_is_a_number m features X present cut :
  In cut (every_cut m features X present) -> snd cut <> NaN.
Proof.
  intros (feature & _ & [([low high] & <- & _)%in_map_iff|[<-|[]]]%in_app_or)%in_flat_map; easy.
Qed.

Lemma every_cut_is_complete m features X present :
  let cuts := every_cut m features X present in
  has_every_cut m features X present (length cuts) (as_array cuts).
Proof.
  intros cuts feature Known occurs.
  set (known i := match X feature i with Finite value => [value] | _ => [] end).
  destruct (unique_is (flat_map known (filter present (seq 0 m)))) as [Rising Same].
  set (values := unique _) in *; assert (Occurs : forall a, In a values <-> occurs a).
  { intros a; rewrite Same, in_flat_map; split; intros [i Row]; exists i; revert Row;
      rewrite filter_In, in_seq; unfold known; destruct (X feature i); simpl;
      intuition (lia || congruence); left; congruence. }
  split; [|intros low high Low High Order Apart; exists (midpoint low high); split];
    try (apply In_nth, in_flat_map; exists feature; split; [apply in_seq; lia|apply in_or_app]).
  - right; now left.
  - unfold midpoint; destruct (less_spec ((low + high) / 2) high); lra.
  - left; apply in_map_iff; exists (low, high); split; [reflexivity|].
    apply neighbours; try apply Occurs; trivial; intros a Value%Occurs; auto.
Qed.

(* The constant comes first, and then the listed cuts. *)
Definition candidate (cuts : nat -> nat * extended) t :=
  match t with O => None | S t => Some (cuts t) end.

Section Table.
  Variables (m K : nat) (X : nat -> nat -> extended) (y : labels) (w : weights).
  Hypotheses (HK : (0 < K)%nat) (Hw : distribution m w) (Hy : among m K y).

  Definition ties_up_to tolerance (weights : nat -> R) c :=
    every_row K (fun other => (1 - tolerance) * weights other <= weights c).

  Lemma heaviest_label_is v tolerance :
    0 <= tolerance <= 1 -> every_row m (fun i => 0 <= v i) ->
    is_first K (ties_up_to tolerance (class_weight m y v)) (heaviest_label m K y v tolerance).
  Proof.
    intros Small Signs; unfold heaviest_label; fold (class_weight m y v).
    set (f := class_weight m y v).
    destruct (maximum_is_reached K f HK) as (top & Htop & Top).
    pose proof (maximum_is_an_upper_bound K f) as Above; cbv zeta; rewrite Top in *.
    apply first_true_is_first.
    - intros c Hc; change (sum m _) with (f c).
      destruct (at_most_spec (f top * (1 - tolerance)) (f c)); constructor.
      + intros other Hother; specialize (Above other Hother); nra.
      + intros Ties; specialize (Ties top Htop); cbv beta in Ties; lra.
    - exists top; split; [exact Htop|]; intros other Hother; specialize (Above other Hother).
      pose proof (class_weight_not_negative m y v other Signs) as Sign; fold f in Sign; nra.
  Qed.

  Lemma has_weight v :
    every_row m (fun i => 0 <= v i) ->
    any m (fun i => negb (equal (v i) 0)) = any K (fun c => less 0 (class_weight m y v c)).
  Proof.
    intros Signs; destruct (any_spec m (fun i => negb (equal (v i) 0))) as [(i & Hi & Row)|None],
      (any_spec K (fun c => less 0 (class_weight m y v c))) as [(c & _ & Class)|Empty]; trivial.
    - destruct Empty; exists (y i); split; [now apply Hy|].
      assert (Terms : every_row m (fun l => 0 <= if y l =? y i then v l else 0))
        by (intros l Hl; destruct (_ =? _); [now apply Signs|lra]).
      pose proof (row_le_sum _ _ Terms i Hi) as Part; specialize (Signs i Hi); cbv beta in *.
      rewrite Nat.eqb_refl in Part; fold (class_weight m y v (y i)) in Part.
      destruct (equal_spec (v i) 0), (less_spec 0 (class_weight m y v (y i))); easy || lra.
    - unfold class_weight in Class; rewrite (sum_eq m _ (fun _ => 0)), sum_constant in Class.
      + destruct (less_spec 0 (INR m * 0)); [lra|easy].
      + intros i Hi; destruct (equal (v i) 0) eqn:Zero;
          [|destruct None; exists i; now rewrite Zero].
        destruct (equal_spec (v i) 0), (_ =? _); easy.
  Qed.

  Lemma labels_at cuts t tolerance :
    0 <= tolerance <= 1 ->
    every_row 3 (fun b =>
      let weights := deciding K (table m X y w cuts t b) (class_weight m y w) in
      is_first K (ties_up_to tolerance weights)
        (label_of (stump_at m K X y w (candidate cuts t) tolerance) b)).
  Proof.
    intros Small b Hb; pose proof (heaviest_label_is w tolerance Small (proj1 Hw)) as Overall.
    destruct t as [|t]; cbn [candidate stump_at]; unfold deciding, table.
    - destruct b as [|[|[|]]]; [now destruct any| | |lia]; cbn [Nat.eqb];
        (destruct (any_spec K (fun _ => less 0 0)) as [(_ & _ & Some)|];
          [destruct (less_spec 0 0); [lra|easy]|exact Overall]).
    - destruct (cuts t) as [feature threshold]; unfold in_branch; cbn [fst snd].
      set (part i := if takes b (X feature i) threshold then w i else 0).
      assert (Signs : every_row m (fun i => 0 <= part i))
        by (intros i Hi; unfold part; destruct takes; [now apply Hw|lra]).
      replace (label_of _ b) with (if any m (fun i => negb (equal (part i) 0))
        then heaviest_label m K y part tolerance else heaviest_label m K y w tolerance)
        by (destruct b as [|[|[|]]]; reflexivity || lia).
      rewrite (has_weight part Signs); destruct any; [now apply heaviest_label_is|exact Overall].
  Qed.

  (* The tables give the error of equation (1), without building the stump. *)
  Lemma cost_is_the_error cuts t :
    (forall cut, candidate cuts t = Some cut -> snd cut <> NaN) ->
    cost m K X y w cuts t = error_at m K X y w (candidate cuts t).
  Proof.
    intros Number; unfold error_at; pose proof (labels_at cuts t 0 ltac:(lra)) as Labels.
    set (stump := stump_at _ _ _ _ _ _ _) in *; set (own := table m X y w cuts t) in *.
    assert (Signs : forall b, every_row K (fun c => 0 <= own b c))
      by (intros b c _; apply table_not_negative, Hw).
    transitivity (sum 3 (fun b => loss K (own b) (label_of stump b))).
    - apply sum_eq; intros b Hb; fold own; destruct (Labels b Hb) as (Known & Ties & _).
      apply Rle_antisym; [now apply least_loss_is_least|]; rewrite loss_is; unfold least_loss.
      destruct (Nat.ltb_spec (label_of stump b) K); [|lia].
      destruct (maximum_is_reached K (own b) HK) as (top & Htop & ->).
      specialize (Ties top Htop); specialize (Signs b _ Known); unfold deciding in Ties.
      destruct (any_spec K (fun c => less 0 (own b c))) as [|None]; cbv beta in *; [lra|].
      destruct (less 0 (own b top)) eqn:Top; [destruct None; eauto|].
      destruct (less_spec 0 (own b top)); [easy|lra].
    - destruct t as [|t].
      + cbn [sum]; change (own 1%nat) with (fun _ : nat => 0).
        change (own 2%nat) with (fun _ : nat => 0); change (own O) with (class_weight m y w).
        rewrite 2 (loss_is K (fun _ => 0)), sum_constant, error_of_distribution by exact Hw.
        rewrite (loss_by_row m K) by exact Hy; symmetry.
        rewrite (sum_eq m _ (fun i => if label_of stump 0 =? y i then 0 else w i));
          [repeat destruct (_ <? _); ring|].
        intros i _; destruct (answer_is m X stump i) as ([|[|[|]]] & Hb & -> & _); easy || lia.
      + specialize (Number _ eq_refl); unfold stump, own, table; cbn [candidate].
        destruct (cuts t); now rewrite (error_of_a_stump m K).
  Qed.

  Lemma search_is_at_the_winner n cuts first :
    wins m K X y w n cuts first ->
    search m K X y w n cuts = stump_at m K X y w (candidate cuts first) TOLERANCE.
  Proof.
    intros Wins; pose proof tolerance_is_small.
    destruct (the_search_follows_the_rules m K X y w n cuts HK (proj1 Hw))
      as (same & Also & Cut & Labels).
    assert (same = first) as -> by (eapply the_first_is_unique; [|exact Also|exact Wins]; easy).
    assert (Same : every_row 3 (fun b => label_of (search m K X y w n cuts) b =
      label_of (stump_at m K X y w (candidate cuts first) TOLERANCE) b)).
    { intros b Hb; eapply the_first_is_unique; [|apply (Labels b Hb)|apply labels_at; lra || easy].
      easy. }
    generalize (Same 0%nat ltac:(lia)), (Same 1%nat ltac:(lia)), (Same 2%nat ltac:(lia)).
    clear - Cut; destruct search, first as [|t]; cbn [candidate stump_at]; [|destruct (cuts t)];
      injection Cut as -> ->; unfold label_of;
      cbn [nth Stump.left Stump.right Stump.missing]; now intros -> -> ->.
  Qed.
End Table.

(* The winning cut is listed, and each candidate before it is clearly worse than a listed one. *)
Definition keeps_the_winner m K features X y w n cuts :=
  let error t := error_at m K X y w (candidate cuts t) in
  every_row n (fun t => In (cuts t) (every_cut m features X (fun i => less 0 (w i)))) /\
  exists place,
    (place <= n)%nat /\ candidate cuts place = least_error_cut m K features X y w /\
    every_row place (fun earlier =>
      exists other, (other <= n)%nat /\ error earlier > error other * (1 + TOLERANCE)).

Lemma the_definition_takes_the_first m K features X y w :
  distribution m w ->
  let cuts := every_cut m features X (fun i => less 0 (w i)) in
  let error t := error_at m K X y w (candidate (as_array cuts) t) in
  exists place,
    candidate (as_array cuts) place = least_error_cut m K features X y w /\
    is_first (S (length cuts))
      (fun t => every_row (S (length cuts)) (fun other => error t <= error other * (1 + TOLERANCE)))
      place.
Proof.
  intros Hw cuts error; pose proof tolerance_is_small; unfold least_error_cut; fold cuts; cbv zeta.
  cbn [length]; rewrite map_length; set (n := S (length cuts)).
  assert (Listed :
    every_row n (fun t => nth t (None :: map Some cuts) None = candidate (as_array cuts) t)).
  { intros [|t] Ht; [reflexivity|]; cbn [nth candidate].
    rewrite (nth_indep _ _ (Some (O, Infinity))), map_nth; [easy|rewrite map_length; lia]. }
  unfold minimum; set (f t := - error_at m K X y w (nth t _ None)).
  destruct (maximum_is_reached n f) as (best & Hbest & Best); [lia|].
  assert (Least : every_row n (fun t => error best <= error t)).
  { intros t Ht; pose proof (maximum_is_an_upper_bound n f t Ht) as Above.
    rewrite Best in Above; unfold f in Above; rewrite !Listed in Above by easy; unfold error; lra. }
  rewrite Best; unfold f; rewrite Ropp_involutive, (Listed best Hbest); fold (error best).
  set (place := first_true n _); exists place; apply and_comm.
  enough (First : is_first n _ place) by (split; [exact First|symmetry; apply Listed, First]).
  apply first_true_is_first.
  - intros t Ht; rewrite (Listed t Ht); fold (error t).
    destruct (at_most_spec (error t) (error best * (1 + TOLERANCE))); constructor; [|auto].
    intros other Hother; specialize (Least other Hother); cbv beta in *; nra.
  - assert (0 <= error best) by apply error_in_range, distribution_is_weights, Hw.
    exists best; split; [easy|]; intros other Hother; specialize (Least other Hother).
    cbv beta in *; nra.
Qed.

(** The search that `boost` runs returns exactly the stump of `least_error_stump`, if its shortlist
of cuts keeps the winner: the winning cut is on it, and each candidate before that one is worse than
a listed one by more than the tolerance. `every_cut` is such a list. It also has every cut: one
between each two neighbouring values of a feature, and one at $+\infty$.

Source: FindAttrTest, in [Freund and Schapire (1996)](cite.md#freund-schapire-1996), with
[this package's rules](rules.md#stump). *)
Theorem search_is_the_definition m K features X y w :
  distribution m w -> among m K y ->
  let present i := less 0 (w i) in
  let all := every_cut m features X present in
  (forall n cuts,
   keeps_the_winner m K features X y w n cuts ->
   search m K X y w n cuts = least_error_stump m K features X y w) /\
  keeps_the_winner m K features X y w (length all) (as_array all) /\
  has_every_cut m features X present (length all) (as_array all).
Proof.
  intros Hw Hy present all.
  assert (HK : (0 < K)%nat).
  { destruct m; [destruct Hw as [_ One]; simpl in One; lra|specialize (Hy O); simpl in Hy; lia]. }
  destruct (the_definition_takes_the_first m K features X y w Hw)
    as (best & Best & Hbest & Ties & First).
  fold present all in Best, Hbest, Ties, First.
  split; [|split; [split|apply every_cut_is_complete]].
  - intros n cuts (Listed & place & Hplace & Winner & Earlier); unfold least_error_stump.
    rewrite <- Winner; apply search_is_at_the_winner; trivial.
    assert (Cost : forall t, (t <= n)%nat ->
      cost m K X y w cuts t = error_at m K X y w (candidate cuts t)).
    { intros t Ht; apply cost_is_the_error; trivial; destruct t; [easy|intros ? [= <-]].
      eapply every_cut_is_a_number, Listed; lia. }
    split; [lia|split].
    + intros other Hother; rewrite !Cost, Winner, <- Best by lia.
      destruct other as [|t]; [apply (Ties O); lia|].
      destruct (In_nth _ _ (O, Infinity) (Listed t ltac:(lia))) as (same & Known & Same).
      cbn [candidate]; rewrite <- Same; apply (Ties (S same)); fold present all in Known; lia.
    + intros t Ht Wins; destruct (Earlier t Ht) as (other & Hother & Worse).
      specialize (Wins other ltac:(lia)); cbv beta in Wins; rewrite !Cost in Wins by lia; lra.
  - intros t Ht; now apply nth_In.
  - exists best; split; [lia|split; [exact Best|]]; intros t Ht.
    apply Classical_Prop.NNPP; intros None; apply (First t Ht); intros other Hother.
    apply Rnot_gt_le; intros Worse; apply None; exists other; split; [lia|exact Worse].
Qed.

(* Two rows with the values 0 and 1. The theorem's second part gives a shortlist for them. *)
Example search_is_the_definition_is_not_vacuous :
  let X (_ i : nat) := Finite (INR i) in
  let w (_ : nat) := 1 / 2 in
  distribution 2 w /\ among 2 2 (fun i => i) /\
  exists n cuts, keeps_the_winner 2 2 1 X (fun i => i) w n cuts.
Proof.
  intros X w; assert (Hw : distribution 2 w) by (unfold w; split; [intros i _|simpl]; lra).
  do 2 (split; [easy|]); eexists _, _; now apply search_is_the_definition.
Qed.
